import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { agentdir, CHINESE } from './command'
import { heard, LEDGER, ledgerFiles, turn } from '../../core/tests/fixtures/ledger'
import { tempFolder, writeFiles } from '../../../tests/support/files'
import { startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'

const GROUP = { channelId: 'group' }
const EDITED = { 'instructions.md': 'Help.', 'agent.acl': 'will { keywords = ["dice", "骰子"] }' }

function botWith(records: object[], version = 1) {
  const cwd = tempFolder()
  writeFiles(join(cwd, 'bot'), ledgerFiles(records, version))
  writeFiles(join(cwd, 'bot/agents/aide'), EDITED)
  return cwd
}

describe('agentdir replay', () => {
  it('prints what its page shows, and leaves the ledger alone', async () => {
    const cwd = botWith([
      heard(0, 'hello', 'mention'),
      turn(0, { seconds: 2, tokens: 1200 }),
      heard(60, 'lunch?'),
      heard(120, 'anyone up\u001b\nfor dice?'),
    ])
    const { code, stdout } = await agentdir(['replay', 'bot/agents/aide'], { cwd })
    const page = readFileSync(join(__dirname, '../../../docs/speaking.md'), 'utf8')
    assert.equal(code, 0)
    assert.ok(page.includes(`\`\`\`text\n${stdout}\`\`\``), stdout)
    assert.equal(readdirSync(join(cwd, 'bot', LEDGER)).length, 1)

    const all = await agentdir(['replay', 'bot/agents/aide', '--all'], { cwd, env: CHINESE })
    assert.match(all.stdout, /= .* hello\n[^]*→ 消息里有关键词/)
  })

  it('prints what its Chinese page shows', async () => {
    const cwd = botWith([
      heard(0, '你好', 'mention'),
      turn(0, { seconds: 2, tokens: 1200 }),
      heard(60, '吃饭吗？'),
      heard(120, '有人来掷骰子吗？'),
    ])
    const { stdout } = await agentdir(['replay', 'bot/agents/aide'], { cwd, env: CHINESE })
    const page = readFileSync(join(__dirname, '../../../docs/zh-CN/speaking.md'), 'utf8')
    assert.ok(page.includes(`\`\`\`text\n${stdout}\`\`\``), stdout)
  })

  it('compares costs where the ledger has them', async () => {
    const tokens = { charged: 1200, cost: { amounts: { CNY: 0.6 }, partial: false } }
    const paid = { ...turn(0, { seconds: 2, tokens: 1200 }), tokens }
    const cwd = botWith([heard(0, 'hello', 'mention'), paid, heard(120, 'dice?')])
    const { stdout } = await agentdir(['replay', 'bot/agents/aide'], { cwd })
    assert.match(stdout, /^Cost, estimated: 0\.6 CNY → 1\.20 CNY$/m)
  })

  it('says why it has nothing to replay', async () => {
    for (const [version, flags, problem] of [
      [1, ['--bot', 'nowhere'], /No records were found/],
      [1, ['--channel', '9'], /no matching messages/],
      [2, [], /update agentdir/],
    ] as const) {
      const cwd = botWith([heard(0, 'hello')], version)
      const { code, stderr } = await agentdir(['replay', 'bot/agents/aide', ...flags], { cwd })
      assert.equal(code, 1)
      assert.match(stderr, problem)
    }
  })
})

describe('agentdir check', () => {
  it('shows what an agent asks for and costs', async () => {
    const folder = tempFolder({
      'instructions.md': 'word'.repeat(100),
      'agent.acl': 'http "api.example.com" { headers = { Authorization = env("STATUS_KEY") } }',
    })
    const { stdout } = await agentdir(['check', folder])
    assert.match(stdout, /api\.example\.com.*STATUS_KEY/)
    assert.match(stdout, /estimated: \d+ \(instructions 100, rules \d+, evalJsCode \d+\)/)
  })
})

describe('authoring through ctx.agentdir', () => {
  it('replays real talk: unchanged as it went, and a draft as it would go', async () => {
    const agents = { aide: { 'agent.acl': 'will { ambient = 0.000001 }' } }
    const { app, ask, model, ledger } = await startSuite({ agents })
    model.script('Hello.')
    await ask('<at id="bot"/> hi', GROUP)
    await ledger('turn')
    await ask('dice, anyone?', GROUP)
    assert.equal(typeof (await ledger('decision', 2))[1].draw, 'number')

    const [same] = await app.agentdir.replay('aide')
    assert.deepEqual(same.after, same.before)
    const [draft] = await app.agentdir.replay(tempFolder(EDITED), { agent: 'aide' })
    const reasons = { mention: 1, keyword: 1 }
    assert.deepEqual(draft.after, { answered: 2, reasons, tokens: 2 * same.before.tokens })
    assert.equal(model.requests.length, 1)
    await assert.rejects(app.agentdir.replay('missing'), /missing/)
  })

  it('creates an agent that serves, and counts the tools that the model is sent', async () => {
    const config = { bindings: [{ agent: 'club' }] }
    const { app, ask, model } = await startSuite({ agents: { other: {} }, config })
    await app.agentdir.create('club')
    const isLoaded = ({ name, snapshot }) => name === 'club' && snapshot?.scripts.length
    await until(() => app.agentdir.list().some(isLoaded), 'the new agent')
    assert.match((await ask('checkin'))[0], /Total: 1/)

    model.script('Hello.')
    await ask('hi')
    const { diagnostics, requests, promptTokens } = await app.agentdir.check('club')
    assert.deepEqual([diagnostics, requests], [[], []])
    assert.deepEqual(Object.keys(promptTokens.tools), ['evalJsCode', 'runScript'])
    for (const [name, tokens] of Object.entries(promptTokens.tools)) {
      const sent = model.requests[0].tools.find((tool) => tool.function.name === name)
      assert.ok(Math.abs(JSON.stringify(sent.function).length / 4 - tokens) < 10, name)
    }

    await assert.rejects(app.agentdir.create('other'), /already exists/)
    for (const name of ['', '../out', '.hidden', 'con', 'a"b']) {
      await assert.rejects(app.agentdir.create(name), /cannot name an agent/)
    }
  })
})
