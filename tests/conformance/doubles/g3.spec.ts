import assert from 'node:assert/strict'
import { callTool, toolsOf } from '../../support/model'
import { latch } from '../../support/wait'
import { G3 } from '../hosts'
import { callBoth, EVENT, offering, SAY_HELLO, start, tool, traceTurn } from './support'

describe('the G3 double', () => {
  it('loads the documented plugin, which silently does nothing', async () => {
    const { model, logs, turn, seen } = await start(G3, SAY_HELLO)
    assert.equal((await turn()).status, 'done')
    assert.deepEqual(Object.keys(toolsOf(model.requests[0])), ['send_message', 'read', 'finish'])
    assert.doesNotMatch(seen() + logs.join(), /say_hello/)
  })

  it('delivers only what goes through send_message', async () => {
    const { app, turn, say, sent } = await start(G3)
    const delivered = []
    app.on('yesimbot/delivered', ({ text, turnId }) => void delivered.push([text, turnId]))
    await turn('Unheard.')
    const { turnId } = await turn(say('Heard.'))
    assert.deepEqual([sent(), delivered], [['Heard.'], [['Heard.', turnId]]])
  })

  it('reads instructions each turn, those enforced "pre" before its own', async () => {
    let count = 0
    const hooks = { enforce: 'pre', extendInstructions: () => `Turn ${++count}.` }
    const { turn, seen } = await start(G3, hooks)
    await turn()
    await turn()
    assert.match(seen('system'), /^Turn 2\..*Athena/s)
  })

  it('orders events, with the cost on steps and no turn on messages', async () => {
    const { trace, events } = await traceTurn(G3)
    const step = 'transformEntries prepareStep'
    assert.equal(
      trace,
      'agent.init yesimbot/message message.appended turn.queued turn.start extendInstructions ' +
        `${step} tool.start tool.done message.appended message.appended turn.step ` +
        `${step} message.appended turn.step turn.done onTurnFinish`,
    )
    assert.ok(events['turn.step'].usage.totalTokens > 0)
    assert.equal(events['message.appended'].turnId, undefined)
  })

  it('runs the calls of a step at once, and tells them of no turn', async () => {
    const second = latch()
    let context
    const waits = tool('waits', () => second.opened)
    const opens = tool('opens', (_, given) => ((context = given), second.open()))
    const { turn } = await start(G3, offering(waits, opens))
    await turn(callBoth('waits', 'opens'))
    assert.ok(context.toolCallId)
    assert.deepEqual([context.turnId, context.context], [undefined, undefined])
  })

  it('ends a turn quietly after 20 steps', async () => {
    const { model, turn, sent } = await start(G3)
    model.otherwise(callTool('read'))
    assert.deepEqual([(await turn()).status, model.requests.length, sent()], ['done', 20, []])
  })

  it('shows a summary as a user message', async () => {
    const summary = { id: 'summary', timestamp: 0, type: 'compact', data: { summary: 'Earlier.' } }
    const { turn, seen } = await start(G3, { init: ({ storage }) => storage.append(summary) })
    await turn()
    assert.match(seen('user'), /Earlier\./)
  })

  const system = { role: 'system', content: 'Psst.' }
  const failures = {
    'a system message': {
      prepareStep: (step) => ({ ...step, messages: [...step.messages, system] }),
    },
    'a hook that throws': { transformEntries: () => assert.fail('a system failure') },
  }
  for (const [cause, hooks] of Object.entries(failures)) {
    it(`fails a turn on ${cause}`, async () => {
      const { model, turn } = await start(G3, hooks)
      assert.match((await turn()).error.message, /system/i)
      assert.equal(model.requests.length, 0)
    })
  }

  it('drops all waiting turns but the first on interrupt', async () => {
    let agent
    const { yesimbot, results, hold } = await start(G3, { init: (given) => (agent = given) })
    const { asked, release } = hold()
    for (const text of ['running', 'next', 'dropped']) {
      void yesimbot.messenger.post({ ...EVENT, text })
    }
    await asked
    await agent.interrupt()
    release()
    await agent.wait()
    const outcomes = results.map(({ status, messages }) => `${messages[0].data.text}: ${status}`)
    assert.deepEqual(outcomes, ['running: aborted', 'next: done'])
  })
})
