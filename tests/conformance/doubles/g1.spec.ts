import assert from 'node:assert/strict'
import { callTool, toolsOf } from '../../support/model'
import { G1 } from '../hosts'
import { callBoth, offering, SAY_HELLO, start, tool, traceTurn } from './support'

describe('the G1 double', () => {
  it('runs the documented plugin, after its own persona even with enforce', async () => {
    const { turn, seen } = await start(G1, { ...SAY_HELLO, enforce: 'pre' })
    await turn(callTool('say_hello'))
    assert.equal(seen('tool'), 'Hello, Alice')
    assert.match(seen('system'), /Athena.*Greet with say_hello\.$/s)
  })

  it('freezes tools and prompt', async () => {
    const probe = tool('probe')
    let prompt = 'Old prompt.'
    const { model, turn, seen } = await start(G1, {
      tools: [probe],
      appendSystemPrompt: () => prompt,
    })
    await turn()
    prompt = probe.description = 'New.'
    await turn()
    assert.match(seen('system'), /Old prompt\.$/)
    assert.equal(toolsOf(model.requests[1]).probe.description, 'probe')
  })

  it('orders events, with the cost on messages and not on steps', async () => {
    const { trace, events } = await traceTurn(G1)
    const step = 'transformEntries prepareStep'
    assert.equal(
      trace,
      'agent.init message.appended yesimbot/message turn.queued turn.start ' +
        `${step} tool.start tool.done message.appended message.appended turn.step ` +
        `${step} message.appended turn.step turn.done onTurnFinish`,
    )
    assert.deepEqual([events['turn.step'].step, events['turn.step'].usage], [1, undefined])
    assert.ok(events['message.appended'].message.usage.totalTokens > 0)
    assert.equal(events['message.appended'].turnId, events['turn.start'].turnId)
  })

  it('has no step limit, and gives plugins no means to stop a turn or change its model', async () => {
    let runtime
    const { model, turn } = await start(G1, {
      init: (given) => (runtime = given),
      beforeToolCall: () => ({ type: 'block', reason: 'enough' }),
      prepareStep: () => assert.fail('stop'),
    })
    await turn(...Array(25).fill(callTool('read')), callTool('finalize'))
    assert.equal(model.requests.length, 26)
    assert.deepEqual(Object.keys(runtime), ['id', 'channel', 'state', 'storage'])
  })

  for (const stopAt of [0, 1]) {
    it(`fails a turn before step ${stopAt} when prepareStep returns what cannot be read`, async () => {
      const unreadable = { [Symbol.iterator]: () => assert.fail('enough') }
      let armed = true
      const { model, turn, seen } = await start(G1, {
        prepareStep: (_, { stepNumber }) => armed && stepNumber === stopAt && unreadable,
      })
      const { status, error } = await turn(...Array(stopAt).fill(callTool('read')))
      assert.deepEqual([status, error.message, model.requests.length], ['failed', 'enough', stopAt])
      armed = false
      assert.equal((await turn()).status, 'done')
      assert.match(seen('user'), /delivery\.failed/)
    })
  }

  it('sends after the turn has ended', async () => {
    let sentByThen
    const { turn, sent } = await start(G1, { onTurnFinish: () => void (sentByThen = sent()) })
    await turn()
    assert.deepEqual([sentByThen, sent()], [[], ['Done.']])
  })

  it('reports a failed delivery when a turn ends with nothing to send', async () => {
    const { turn, logs } = await start(G1)
    await turn(callTool('finalize'))
    assert.match(logs.join('\n'), /delivery\.failed: .*undefined \(reading 'segments'\)/)
  })

  it('runs the calls of a step one after another', async () => {
    const trace = []
    async function slow() {
      trace.push('in')
      await new Promise(setImmediate)
      trace.push('out')
    }
    const { turn } = await start(G1, offering(tool('slow', slow)))
    await turn(callBoth('slow', 'slow'))
    assert.deepEqual(trace, ['in', 'out', 'in', 'out'])
  })
})
