import assert from 'node:assert/strict'
import { jsonSchema } from 'ai'
import { z } from 'zod'
import { startProvider } from '../../../tests/providers'
import { callTool, textsOf } from '../../../tests/support/model'
import { held, rolesOf, startHost, startInterruptible, tool } from './support'

const calls = (...names) => ({ toolCalls: names.map((name) => ({ name, arguments: '{}' })) })

describe('host: turns', () => {
  it('logs a throwing hook under the name of its plugin, and goes on', async () => {
    const fail = () => assert.fail('broken')
    const { service, model, say, replies, logs } = await startHost({
      tools: [tool('a', () => 'ran')],
      prepareStep: fail,
      beforeToolCall: fail,
    })
    service.agent.use({ setup: () => ({ name: 'spare', optional: true, init: fail }) })
    service.agent.use({ setup: () => ({ name: 'twin', optional: true, tools: [tool('a', fail)] }) })
    model.script(callTool('a'), 'fine')
    await say('hi')

    assert.deepEqual(replies(), ['fine'])
    assert.deepEqual(textsOf(model.requests[1], 'tool'), [
      '{"blocked":true,"reason":"plugin-error"}',
    ])
    assert.match(logs.join('\n'), /"example" failed in prepareStep/)
    assert.match(logs.join('\n'), /"spare" failed in init/)
    assert.match(logs.join('\n'), /"twin" failed in tools: there is already a tool named "a"/)
  })

  it('runs calls one after another, each through the hooks', async () => {
    let running = 0
    async function execute(input) {
      const alone = ++running === 1
      await new Promise(setImmediate)
      running--
      return { alone, input }
    }
    const decisions = { b: { type: 'replace', args: 7 }, c: { type: 'block', reason: 'no' } }
    const { model, say } = await startHost({
      tools: ['a', 'b', 'c', 'd'].map((name) => tool(name, execute)),
      beforeToolCall: ({ toolName }) => decisions[toolName],
      afterToolCall: ({ toolName }) => (toolName === 'd' ? { result: 'patched' } : undefined),
    })
    model.script(calls('a', 'b', 'c', 'd'), 'ok')
    await say('hi')
    assert.deepEqual(textsOf(model.requests[1], 'tool'), [
      '{"alone":true,"input":{}}',
      '{"alone":true,"input":7}',
      '{"blocked":true,"reason":"no"}',
      'patched',
    ])
  })

  it('tells the model what was wrong with a call', async () => {
    const validate = () => ({ success: false, error: new Error('n is missing') })
    const { model, say } = await startHost({
      tools: [
        tool('strict', () => 'ran', { inputSchema: jsonSchema({ type: 'object' }, { validate }) }),
        tool('zod', () => 'ran', { inputSchema: z.object({ count: z.number() }) }),
        tool('throws', () => Promise.reject(new Error('out of dice'))),
      ],
    })
    const step = calls('strict', 'zod', 'throws', 'absent')
    step.toolCalls.push({ name: 'throws', arguments: '{"cut' })
    model.script(step, 'ok')
    await say('hi')
    const results = textsOf(model.requests[1], 'tool')
    const expected = [/n is missing/, /count/, /^out of dice$/, /absent/, /JSON/]
    expected.forEach((pattern, index) => assert.match(results[index], pattern))
  })

  it('runs calls that end with an unknown finish reason', async () => {
    const { model, say } = await startHost({ tools: [tool('a', () => 'ran')] })
    model.script({ ...callTool('a'), finishReason: 'relay_special' }, 'ok')
    await say('hi')
    assert.deepEqual(textsOf(model.requests[1], 'tool'), ['ran'])
  })

  it('ends a turn at a terminal tool, and at maxSteps', async () => {
    const tools = [tool('end', () => '', { terminal: true }), tool('again', () => '')]
    const { model, say, logs } = await startHost({ tools }, { config: { maxSteps: 3 } })
    model.script(callTool('end'))
    model.otherwise(callTool('again'))
    await say('one')
    assert.equal(model.requests.length, 1)
    await say('two')
    assert.equal(model.requests.length, 4)
    assert.match(logs.join('\n'), /maxSteps/)
  })

  it('reports usage for each step and for the turn', async () => {
    let result
    const { model, say } = await startHost({
      tools: [tool('a', () => '')],
      onTurnFinish: (it) => void (result = it),
    })
    const usage = { prompt_tokens: 10, completion_tokens: 2, total_tokens: 12 }
    model.script({ ...callTool('a'), usage }, { content: 'ok', usage })
    await say('hi')
    assert.equal(model.requests[0].stream_options.include_usage, true)
    assert.equal(result.messages[1].usage.totalTokens, 12)
    assert.equal(result.usage.totalTokens, 24)
  })

  it("adds up what a turn's steps write to a prompt cache", async () => {
    let result
    const service = await startProvider('anthropic')
    const plugin = {
      tools: [tool('a', () => 'done')],
      appendSystemPrompt: () => 'A rule. '.repeat(5000),
      onTurnFinish: (it) => void (result = it),
    }
    const config = { providers: [service.provider], chatModel: service.chatModel }
    const { say } = await startHost(plugin, { config })
    service.script({ calls: [{ name: 'a', input: {} }] }, 'ok')
    await say('hi')
    const [first, second] = service.answered.map(({ answer }) => answer.usage.cacheWritten)
    assert.ok(first > 0)
    assert.equal(result.usage.inputTokenDetails.cacheWriteTokens, first + second)
  })

  it('uses a model that prepareStep sets, even with no default', async () => {
    let runtime
    const { service, model, say } = await startHost(
      {
        init: (it) => void (runtime = it),
        prepareStep: () => runtime.setModel(service.model.resolveChatModel('main:big:8b').model),
      },
      { config: { chatModel: undefined } },
    )
    model.script('ok')
    await say('hi')
    assert.equal(model.requests[0].model, 'big:8b')
    assert.throws(() => service.model.resolveChatModel('other:x'), /unknown provider "other"/)
  })

  describe('when interrupted', () => {
    it('drops the model call', async () => {
      const { model, say, replies, statuses, interrupt } = await startInterruptible(() => ({}))
      const slow = held('too late')
      model.script(slow.run, 'next')
      const answered = say('one')
      await slow.reached
      interrupt()
      await answered
      slow.release()
      await say('two')
      assert.deepEqual([replies(), statuses], [['next'], ['aborted', 'done']])
    })

    it('runs no further tool, and leaves a valid history', async () => {
      const { model, say, replies } = await startInterruptible((interrupt) => ({
        tools: [tool('stop', () => (interrupt(), 'stopping')), tool('later', () => 'ran')],
      }))
      model.script(calls('stop', 'later'), 'next')
      await say('one')
      await say('two')
      assert.equal(rolesOf(model.requests[1]), 'system user assistant tool tool user')
      assert.match(textsOf(model.requests[1], 'tool').join(), /^stopping,This call was interrupted/)
      assert.deepEqual(replies(), ['next'])
    })
  })

  describe('when there is no answer', () => {
    it('apologises in the chat and names the cause in the log', async () => {
      let result
      const { model, say, replies, logs } = await startHost({
        onTurnFinish: (it) => void (result = it),
      })
      model.script({ error: { message: 'Incorrect API key' }, status: 401 })
      await say('hi')
      assert.deepEqual(replies(), ['Sorry, I could not answer just now. Please try again later.'])
      assert.match(logs.join('\n'), /model "small" failed: HTTP 401 .*Incorrect API key/)
      assert.equal(result.status, 'failed')
    })

    it('apologises for an answer that the provider filtered away', async () => {
      const { model, say, replies, logs } = await startHost()
      model.script({ content: '', finishReason: 'content_filter' })
      await say('hi')
      assert.match(replies()[0], /^Sorry/)
      assert.match(logs.join('\n'), /finish reason "content_filter"/)
    })

    it('gives up on a model that stalls', async () => {
      const { model, say, replies, logs } = await startHost({}, { config: { modelTimeout: 0.1 } })
      const stalled = held('too late')
      model.script(stalled.run)
      await say('hi')
      stalled.release()
      assert.match(replies().join(), /^Sorry/)
      assert.match(logs.join('\n'), /timed out after 0.1 s/)
    })
  })
})
