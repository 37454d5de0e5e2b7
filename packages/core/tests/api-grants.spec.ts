import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { zipSync } from 'fflate'
import { afterTest } from '../../../tests/support/cleanup'
import { writeFiles } from '../../../tests/support/files'
import { listen } from '../../../tests/support/site'
import { startSuite } from '../../../tests/support/suite'
import { until } from '../../../tests/support/wait'
import { fixtureProgram, using } from './fixtures/mcp'

const NAME = 'AGENTDIR_TEST_TYPED'
const TYPED = 'correct horse battery'

function upload(name, files) {
  const entries = Object.entries(files).map(([path, text]) => [path, Buffer.from(text)])
  return { name, bytes: Buffer.from(zipSync(Object.fromEntries(entries))) }
}

/** A loopback host that notes the key of each request, and an agent that asks for it. */
async function keyedHost() {
  const keys = []
  const server = createServer((request, response) => {
    keys.push(request.headers.key)
    response.end('ok')
  })
  const host = await listen(server)
  const acl = `http "${host}" { headers = { Key = env("${NAME}") } }`
  return { keys, url: `http://${host}/`, files: { 'instructions.md': 'Hi.', 'agent.acl': acl } }
}

describe('ctx.agentdir.grants', () => {
  it('approves what was shown and no more, and withdraws one request at a time', async () => {
    const asking = (argument) => ({
      'agent.acl': `uses { commands = ["echo"] }
        mcp_servers "notes" { command = "npx"  args = ["-y", "${argument}"]  env = { A = env("B") } }`,
    })
    const { app, edit } = await startSuite({
      agents: { gm: asking('notes'), own: asking('notes') },
      config: { trusted: ['own'] },
    })
    const { grants } = app.agentdir
    const approved = () => grants.of('gm').requests.map((request) => request.approved)
    const [command, shown] = grants.of('gm').requests
    assert.deepEqual(
      [shown.kind, shown.target, shown.lines],
      ['program', 'npx -y notes', ['A=env(B)']],
    )

    await edit('gm', asking('two words\u202e'))
    assert.equal(await grants.approve('gm', shown.id), false)
    assert.deepEqual([approved(), grants.of('gm').dormant], [[false, false], 1])
    const [, edited] = grants.of('gm').requests
    assert.equal(edited.target, 'npx -y "two words\\u{202e}"')

    await grants.approve('own', command.id)
    assert.deepEqual(approved(), [false, false])
    for (const { id } of [command, edited]) assert.equal(await grants.approve('gm', id), true)
    await grants.withdraw('gm', command.id)
    assert.deepEqual(approved(), [false, true])
    await grants.withdrawAll('gm')
    assert.deepEqual([approved(), grants.of('gm').dormant], [[false, false], 0])

    await assert.rejects(grants.withdrawAll('own'), { code: 'trusted' })
    await assert.rejects(grants.approve('gm', {}), { code: 'bad-id' })
    assert.throws(() => grants.of('nobody'), { code: 'no-agent' })
  })

  it('gives a typed value to one install of one agent, and never tells it', async () => {
    const { keys, url, files } = await keyedHost()
    const bindings = ['a', 'b'].map((agent) => ({ agent, channelId: agent }))
    const { app, bot, root, ledger } = await startSuite({
      agents: { a: files, b: files },
      config: { bindings, trusted: ['a', 'b'] },
    })
    const { agentdir } = app
    const { grants, staging } = agentdir
    const state = () => grants.of('a').variables[0]
    async function keyOf(channelId) {
      const channel = { platform: bot.platform, selfId: bot.selfId, channelId, direct: false }
      await agentdir.tool({ channel }, 'http', { url, method: 'POST', body: TYPED })
      return keys.pop()
    }
    assert.equal(state().source, 'unset')
    process.env[NAME] = 'from the process'
    afterTest(() => delete process.env[NAME])

    await grants.setVariable('a', NAME, ` ${TYPED}\n`)
    assert.deepEqual([await keyOf('a'), await keyOf('b')], [TYPED, 'from the process'])
    assert.deepEqual(state(), { name: NAME, source: 'stored', hasEarlier: false, used: true })
    assert.equal((await ledger('turn'))[0].calls[0].input.body, '[redacted]')
    writeFiles(join(root, 'b'), { 'notes.txt': TYPED })
    await assert.rejects(agentdir.export('b'), /notes\.txt:1/)
    for (const value of ['', 'two\nlines', null]) {
      await assert.rejects(grants.setVariable('a', NAME, value), { code: 'bad-value' })
    }
    await assert.rejects(grants.setVariable('a', 'PATH', 'x'), { code: 'not-asked' })

    await staging.install(staging.add(upload('a.zip', files)), { update: true })
    assert.deepEqual([await keyOf('a'), state().hasEarlier], ['from the process', true])
    await grants.inheritVariable('a', NAME)
    assert.equal(await keyOf('a'), TYPED)
    await grants.clearVariable('a', NAME)
    assert.deepEqual([await keyOf('a'), state().source], ['from the process', 'process'])
  })

  it('starts an MCP server anew with a new value', async () => {
    const program = fixtureProgram()
    const { app, evaluate } = await startSuite({
      agents: { gm: { 'agent.acl': program.block('notes', `env = { GIVEN = env("${NAME}") }`) } },
      config: { trusted: ['gm'] },
    })
    const given = async () =>
      JSON.parse(await evaluate(using('notes', 'm.surroundings()'))).env.GIVEN
    assert.equal(await given(), undefined)
    await app.agentdir.grants.setVariable('gm', NAME, TYPED)
    await until(() => program.alive().length === 0)
    assert.equal(await given(), '[redacted]')
  })
})

describe('ctx.agentdir.staging', () => {
  it('previews an upload without installing it, and then installs it', async () => {
    const { app, root } = await startSuite({ agents: { gm: {} } })
    const { staging } = app.agentdir
    const id = staging.add(
      upload('all.zip', {
        'My Bot/instructions.md': 'New.',
        'My Bot/agent.acl': 'uses { bridges = ["maze"] }',
        'dice/SKILL.md': '---\nname: dice\ndescription: Rolls\n---\nRoll.',
      }),
    )
    assert.deepEqual(await staging.items(id), [
      { kind: 'agent', name: 'My-Bot', folder: 'My Bot' },
      { kind: 'skill', name: 'dice', folder: 'dice' },
    ])
    const choice = { pick: 'My Bot', name: 'gm' }
    const { existed, bound, requests } = await staging.preview(id, choice)
    assert.deepEqual([existed, bound, requests[0].name], [true, true, 'maze'])
    await assert.rejects(staging.install(id, choice), /agree to replace it/)
    assert.deepEqual(readdirSync(root), ['gm'])
    assert.equal(readFileSync(join(root, 'gm/instructions.md'), 'utf8'), 'You are gm.')

    await staging.install(id, { pick: 'dice', name: 'gm' })
    assert.equal(app.agentdir.list()[0].snapshot.skills[0].name, 'dice')
    staging.discard(id)
    await assert.rejects(staging.items(id), { code: 'staged-gone' })
    assert.throws(() => staging.add(root), { code: 'not-git' })
    const empty = staging.add({ name: 'photo.jpg', bytes: Buffer.alloc(0) })
    await assert.rejects(staging.items(empty), { code: 'nothing' })
  })
})
