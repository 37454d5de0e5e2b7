import assert from 'node:assert/strict'
import { callTool, textsOf, toolsOf } from '../../../tests/support/model'
import { startHost, startInterruptible, tool } from './support'

describe('host: turns', () => {
  it('runs events and hooks in their documented order', async () => {
    const order = []
    const note = (name, value?) => () => (order.push(name), value)
    const { app, service, model, say, bot } = await startHost({
      init: (runtime) =>
        runtime.channel.subscribe('internal', ({ type, message }) => {
          if (type !== 'turn.delta') order.push(message ? `stored ${message.role}` : type)
        }),
      tools: note('tools', [tool('a', note('execute'))]),
      appendSystemPrompt: note('appendSystemPrompt'),
      extendSystemPrompt: note('extendSystemPrompt'),
      prepareStep: note('prepareStep'),
      beforeToolCall: note('beforeToolCall'),
      afterToolCall: note('afterToolCall'),
      onTurnFinish: () => void order.push(`onTurnFinish after ${bot.sent.length} sent`),
    })
    service.agent.will({
      priority: 0,
      match: () => true,
      setup: () => ({ decide: note('decide', 'trigger') }),
    })
    app.on('yesimbot/message', note('emitted'))
    model.script(callTool('a'), 'done')
    await say('hi')

    assert.equal(
      order.join(', '),
      'agent.init, stored custom, emitted, decide, turn.queued, turn.start, tools, ' +
        'appendSystemPrompt, extendSystemPrompt, prepareStep, stored assistant, turn.step, ' +
        'beforeToolCall, tool.start, execute, afterToolCall, tool.done, stored tool, prepareStep, ' +
        'stored assistant, turn.step, turn.done, onTurnFinish after 1 sent',
    )
  })

  it('reads prompts anew each turn, in pre, normal and post order', async () => {
    const { service, model, say } = await startHost(null)
    let turn = 1
    for (const enforce of ['post', undefined, 'pre']) {
      const name = enforce ?? 'normal'
      service.agent.use({
        setup: () => ({ name, enforce, appendSystemPrompt: () => `${name} ${turn}` }),
      })
    }
    service.agent.use({ setup: () => ({ name: 'x', extendSystemPrompt: (text) => `<${text}>` }) })
    model.otherwise('ok')
    await say('one')
    turn++
    await say('two')
    assert.match(textsOf(model.requests[1], 'system')[0], /^<pre 2\n\nnormal 2\n\npost 2>\n\n/)
  })

  it('lets hooks change what is stored and what is sent', async () => {
    const note = { id: 'n', timestamp: 0, role: 'custom', type: 'note', data: 'remember' }
    const { model, say } = await startHost({
      init: ({ storage }) => storage.append({ id: 'n', timestamp: 0, type: 'message', data: note }),
      onAppend: (entries) => JSON.parse(JSON.stringify(entries).replace('secret', '***')),
      transformEntries: (entries) => [entries[0], ...entries],
      transformMessages: (history) => [history[0], ...history],
      toModelMessages: ({ data }) => ({ role: 'user', content: data }),
      prepareStep: (messages, { stepNumber }) => [
        ...messages,
        { role: 'user', content: `step ${stepNumber}` },
      ],
      extendTools: (tools) => [...tools, tool('added', () => '')],
    })
    model.script('ok')
    await say('a secret')
    assert.match(textsOf(model.requests[0], 'user').join(), /^(remember,){3}.*\n> a \*\*\*,step 0$/)
    assert.deepEqual(Object.keys(toolsOf(model.requests[0])), ['added'])
  })

  describe('when interrupted', () => {
    it('makes no model call after prepareStep', async () => {
      const { model, say, replies, statuses } = await startInterruptible((prepareStep) => ({
        prepareStep,
      }))
      await say('hi')
      assert.deepEqual([model.requests, replies(), statuses], [[], [], ['aborted']])
    })
  })

  describe('when there is no answer', () => {
    it('says how to set a model, in the language of the app', async () => {
      const { app, say, replies } = await startHost({}, { config: { chatModel: undefined } })
      await say('hi')
      await app.database.setUser('test', 'alice', { locales: ['zh-CN'] })
      await say('hi')
      assert.equal(replies().length, 2)
      assert.match(replies()[0], /^I have no model yet.*chatModel/)
      assert.match(replies()[1], /^还没有配置模型/)
    })
  })
})
