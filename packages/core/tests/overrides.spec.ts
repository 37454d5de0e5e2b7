import assert from 'node:assert/strict'
import { join } from 'node:path'
import { checkDirectory, inspectDirectory, replayLedger } from 'koishi-plugin-agentdir'
import { tempFolder } from '../../../tests/support/files'
import { textsOf } from '../../../tests/support/model'
import { startSuite } from '../../../tests/support/suite'
import { LEDGER } from './fixtures/ledger'

const agents = { gm: { 'agent.acl': 'will { names = ["Gem"]  keywords = ["dice"] }' }, other: {} }
const channelOf = (channelId: string) => ({
  platform: 'test',
  selfId: 'bot',
  channelId,
  direct: false,
})

describe('a channel’s overrides', () => {
  it('go attribute by attribute, and a bad one costs only itself', async () => {
    const will = { keywords: ['cards'], ambient: 7, colldown: '5s', max_per_hour: '9' }
    const bindings = [
      { agent: 'gm', channelId: 'a', will, replies: { long: 'imgae' }, model: 5, note: 'Hush.' },
      {
        agent: 'gm',
        channelId: 'b',
        will: { keywords: null },
        replies: true,
        notes: 'x',
        model: '',
      },
    ]
    const suite = await startSuite({ agents, config: { bindings } })
    const { app, ask, model, operate, ledger, root, baseDir } = suite
    model.otherwise('Yes?')
    assert.deepEqual(await ask('dice', { channelId: 'a' }), [])
    assert.deepEqual(await ask('cards', { channelId: 'a' }), ['Yes?'])
    assert.deepEqual(await ask('Gem?', { channelId: 'a' }), ['Yes?'])
    assert.deepEqual(await ask('dice', { channelId: 'b' }), [])
    assert.deepEqual(await ask('Gem?', { channelId: 'b' }), ['Yes?'])

    const expected = [
      /bindings.1..notes: There is no such setting.*mean "note"/,
      /bindings.0..model: "model" must be /,
      /bindings.0..will.ambient: .*from 0 to 1/,
      /bindings.0..will.colldown: .*mean "cooldown"/,
      /bindings.0..replies.long: .*mean "image"/,
      /bindings.1..replies: "replies" must hold names/,
    ]
    const problems = app.agentdir.status.settingProblems()
    assert.equal(problems.length, expected.length, problems.join('\n'))
    for (const [index, line] of expected.entries()) assert.match(problems[index], line)

    const status = await operate('agentdir.status', { channelId: 'a' })
    assert.match(status, /channel: will.keywords = \["cards"\], will.max_per_hour = "9", note$/m)
    assert.match(await operate('agentdir.why', { channelId: 'b' }), /will.keywords = null/)
    const [turn] = await ledger('turn', 3)
    assert.deepEqual(turn.overrides, { will: { keywords: ['cards'], max_per_hour: '9' } })

    const { agent } = await checkDirectory(join(root, 'gm'))
    const [replayed] = await replayLedger(join(baseDir, LEDGER), agent, { channel: 'a' })
    assert.deepEqual(replayed.after.reasons, { keyword: 1, name: 1 })
  })

  it('can be set for a channel that was bound from chat, over its rule’s, and are kept', async () => {
    const bindings = [{ agent: 'other' }, { agent: 'gm', will: { names: ['Ruby'] }, note: 'Hush.' }]
    const before = await startSuite({ agents, config: { bindings } })
    const here = { channelId: 'a' }
    await before.operate('agentdir.bind gm', here)
    const set = (given: object) => before.app.agentdir.bindings.override(channelOf('a'), given)
    await set({ will: { keywords: ['cards'] }, note: 'Shout.' })
    await assert.rejects(set({ will: { cooldown: 'soon' } }), /will\.cooldown: /)
    await assert.rejects(set({ modle: 'x' }), /only these: model, will, replies, note/)
    await before.stop()

    const suite = await startSuite({ agents, config: { bindings }, baseDir: before.baseDir })
    const { app, ask, model, operate } = suite
    const prompt = () => textsOf(model.requests.at(-1), 'system').join()
    model.otherwise('Yes?')
    assert.deepEqual([await ask('cards', here), await ask('Ruby?', here)], [['Yes?'], ['Yes?']])
    assert.match(prompt(), /Shout\./)
    const [{ overrides }] = (await app.agentdir.bindings.list({ agent: 'gm' })).channels
    assert.deepEqual(overrides.own.will, { keywords: ['cards'] })
    assert.deepEqual(overrides.all.will, { names: ['Ruby'], keywords: ['cards'] })

    await operate('agentdir.bind other', here)
    assert.deepEqual(await ask('cards', here), [])
    await operate('agentdir.bind gm', here)
    await app.agentdir.bindings.override(channelOf('a'), {})
    await ask('Ruby?', here)
    assert.match(prompt(), /Hush\./)
  })
})

describe('an agent with eval = false', () => {
  const inspect = (acl: string) =>
    inspectDirectory(
      tempFolder({
        'instructions.md': 'Help.',
        'agent.acl': `agent { eval = false }  reminders {}  ${acl}`,
        'builtins/dice.mjs': "export const summary = 'Dice'\nexport const description = 'Dice'",
        'job.js': 'function run() {}',
      }),
    )
  const reach = 'uses { bridges = ["Maze"] }  mcp_servers "notes" { command = "notes" }'

  it('pays nothing for it, and is told what it cannot reach', async () => {
    const { promptTokens, diagnostics } = await inspect(reach)
    assert.deepEqual(Object.keys(promptTokens.tools), ['reminder'])
    assert.match(diagnostics[0].message, /cannot use: builtins\/dice.mjs, mcp__notes, Maze\./)
  })

  it('has lost nothing that a script reaches', async () => {
    const script =
      'scripts "job" { path = "job.js"  allowed_tools = ["Maze.Go", "mcp__notes__add"] }'
    assert.deepEqual((await inspect(`${reach}  ${script}`)).diagnostics, [])
  })
})
