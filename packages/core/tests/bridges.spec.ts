import assert from 'node:assert/strict'
import { PNG, scriptAgent, startSuite } from '../../../tests/support/suite'
import { Bridges } from '../src/features/bridges'

const USES = 'uses { bridges = ["LLMAgent.*", "maze"] }'

const PUERTS_AGENT = {
  'agent.acl': USES,
  'builtins/maze-control.mjs': `const Bridge = CS.LLMAgent.MazePlayerBridge
    var summary = '**maze-control** moves the player'
    async function movePath(segments) {
      const directions = JSON.stringify(segments.map((s) => s.dir))
      const distances = JSON.stringify(segments.map((s) => s.steps))
      return JSON.parse(await new Promise((resolve) => {
        Bridge.MoveSequenceV2(directions, distances, (json) => resolve(json))
      }))
    }
    export { summary, movePath }`,
  'builtins/unity-log.ts': `CS.LLMAgent.UnityLogBridge.StartListening()
    export const summary = '**unity-log** reads the log'
    export function getUnityLogs(count: number = 20, logType?: string): string[] {
      return JSON.parse(CS.LLMAgent.UnityLogBridge.GetRecentLogs(count, logType))
    }`,
}

async function start(bridges, files = PUERTS_AGENT, trusted = ['runner']) {
  const suite = await startSuite({ agents: { runner: files }, config: { trusted } })
  const plugin = suite.app.inject(['agentdir'], (ctx) => {
    for (const [name, methods] of Object.entries(bridges)) ctx.agentdir.bridge(name, methods)
  })
  await suite.app.lifecycle.flush()
  return { ...suite, plugin }
}

describe('bridges', () => {
  it('run PuerTs builtins unchanged, directly and with a callback', async () => {
    let listeners = 0
    const { evaluate, model } = await start({
      'LLMAgent.MazePlayerBridge': {
        MoveSequenceV2: async (_, directions, steps) => `{"went":${directions},"by":${steps}}`,
      },
      'LLMAgent.UnityLogBridge': {
        StartListening: () => void listeners++,
        GetRecentLogs: async (_, count, type = 'all') => JSON.stringify([count, type]),
      },
    })
    const result = await evaluate(`async function execute() {
      const maze = await import('maze-runner/builtins/maze-control.mjs')
      const log = await import('maze-runner/builtins/unity-log.mjs')
      return [await maze.movePath([{ dir: 'north', steps: 2 }]), log.getUnityLogs()]
    }`)
    assert.deepEqual(JSON.parse(result), [{ went: ['north'], by: [2] }, [20, 'all']])
    assert.equal(listeners, 1)
    assert.match(JSON.stringify(model.requests[0]), /moves the player.*reads the log/)
  })

  it('tell a method who calls and where, and take either form of input', async () => {
    const source = `const maze = CS.maze
      async function run(ctx) {
        const value = async (input) => (await ctx.tool('maze.Look', input)).metadata.value
        return [await value({ args: [1, 2] }), await value({ far: true }), maze.Look()]
      }`
    const files = scriptAgent(source, ['maze.*'])
    const Look = ({ agent, channel, caller }, ...args) => [
      agent,
      channel.channelId,
      caller.id,
      args,
    ]
    const { runJob } = await start(
      { maze: { Look } },
      { ...files, 'agent.acl': `${files['agent.acl']}\n${USES}` },
    )
    assert.deepEqual(
      JSON.parse(await runJob({}, { channelId: 'group' })),
      [[1, 2], [{ far: true }], []].map((args) => ['runner', 'group', 'alice', args]),
    )
  })

  it('fail the run with the reason, in both forms', async () => {
    const { evaluate } = await start({
      maze: { Move: () => Promise.reject(new Error('a wall')), Look: () => 'not JSON' },
    })
    assert.match(await evaluate('CS.maze.Move()'), /^Error.*a wall/)
    assert.match(
      await evaluate('await new Promise((done) => CS.maze.Move(done))'),
      /^Error.*a wall/,
    )
    assert.match(await evaluate('await new Promise(() => CS.maze.Look(JSON.parse))'), /SyntaxError/)
    assert.match(await evaluate('await new Promise((done) => CS.maze.Fly(done))'), /maze\.Fly/)
  })

  it('pass images on to the model', async () => {
    const { evaluate, model } = await start({
      maze: { Look: () => ({ __image: { base64: PNG } }) },
    })
    assert.doesNotMatch(await evaluate('return CS.maze.Look()'), /__image/)
    assert.ok(JSON.stringify(model.requests.at(-1)).includes(`data:image/png;base64,${PNG}`))
  })

  it('serve only once approved, and only while their plugin lives', async () => {
    const methods = { Look: () => 'a corridor' }
    const files = { 'agent.acl': `${USES}\nagent { eval_tools = ["maze.*", "vault.*"] }` }
    const { evaluate, operate, plugin } = await start({ maze: methods, vault: methods }, files, [])
    assert.match(await evaluate('CS.maze.Look()'), /awaiting the operator's approval/)
    await operate('agentdir.approve runner')
    assert.equal(await evaluate('CS.maze.Look()'), 'a corridor')
    assert.match(await evaluate('CS.vault.Look()'), /has not asked for the bridge "vault"/)
    plugin.dispose()
    assert.match(await evaluate('CS.maze.Look()'), /^Error.*maze\.Look/)
  })

  it('leave CS out for an agent that asks for none', async () => {
    const { evaluate } = await start({}, {})
    assert.equal(await evaluate('typeof CS'), 'undefined')
  })
})

describe('the register of bridges', () => {
  const methods = { Look: () => 1 }
  const granting = (name) =>
    new Bridges({ granted: () => [{ kind: 'bridge', name }], require: () => [] })
  const offeredBy = (bridges) => bridges.describe({ builtins: [] }, ['*']).globals

  it('rejects a duplicate or malformed bridge', () => {
    const bridges = granting('maze')
    bridges.add('maze', methods)
    assert.throws(() => bridges.add('Maze', methods), /already is a bridge/)
    for (const name of ['', 'a b', 'a..b', 'a.*', 'mcp__notes']) {
      assert.throws(() => bridges.add(name, methods), /cannot name a bridge/)
    }
    assert.throws(() => bridges.add('other', { size: 3 }), /must be a function/)
    assert.equal(bridges.find('maze.constructor'), undefined)
  })

  it('does not stretch a grant to a bridge with a longer name', () => {
    const bridges = granting('maze')
    for (const name of ['maze', 'maze.admin']) bridges.add(name, methods)
    assert.deepEqual(offeredBy(bridges), ['Global functions: CS.maze.Look(…)'])
  })

  it('lists what is granted and present, and refuses a tool found before its removal', async () => {
    const bridges = granting('my.*')
    const remove = bridges.add('my.maze', methods)
    bridges.add('vault', methods)
    const tool = bridges.find('my.maze.Look')
    assert.deepEqual(offeredBy(bridges), ['Global functions: CS.my.maze.Look(…)'])
    remove()
    assert.equal(offeredBy(bridges), undefined)
    await assert.rejects(tool.run({}, { turn: {} }), { name: 'Refusal', message: /is gone/ })
  })
})
