import assert from 'node:assert/strict'
import { inspect } from 'node:util'
import { imagesOf, startProvider } from '../../../tests/providers'
import { setClock } from '../../../tests/support/clock'
import { KEYS, keysUsed, startOn } from './model-settings-setup'
import { PNG, startHost } from './support'

describe('host: settings of models', () => {
  describe('as people type them', () => {
    it('finds a model whose name has a colon', async () => {
      const { checks } = await startOn('ollama')
      for (const name of ['qwen3-vl:8b', 'qwen3-vl：8b', 'main：qwen3-vl:8b', 'main/qwen3-vl:8b']) {
        assert.equal((await checks.test(name)).model, 'main:qwen3-vl:8b', name)
      }
    })

    const faults = {
      baseURL: ({ provider }) => ({ providers: [{ ...provider, baseURL: 'sk-secret-1' }] }),
      apiKey: ({ provider }) => ({ providers: [{ ...provider, apiKey: '密钥 sk-secret-1' }] }),
      chatModel: ({ provider, model }) => ({
        providers: [provider, { ...provider, id: 'other' }],
        chatModel: model,
      }),
    }
    for (const [field, configure] of Object.entries(faults)) {
      it(`names ${field} when it cannot be read`, async () => {
        const { say, replies, logs, checks } = await startOn('kimi', {}, configure)
        await say('hi')
        assert.match(replies()[0], new RegExp(`the setting ${field} `))
        assert.match(logs.join('\n'), new RegExp(`cannot be used: .*${field}`))
        const [{ state, lastFailure }] = checks.health({ locale: 'zh-CN' })
        assert.deepEqual([state, lastFailure.field], ['down', field])
        assert.match(lastFailure.text, /请/)
        assert.doesNotMatch(inspect([logs, lastFailure]), /sk-secret/)
      })
    }

    it('tells of a retired name before the first call, and after it', async () => {
      const { say, logs, checks } = await startOn('deepseek', { model: 'deepseek-chat' })
      assert.match(logs.join('\n'), /retired the name deepseek-chat. Write deepseek-flash/)
      await say('hi')
      assert.equal(checks.health()[0].lastFailure.cause, 'retired')
    })
  })

  describe('in a request', () => {
    it("has the model's extra fields and headers over the provider's", async () => {
      const { say, service } = await startOn('compatible', {}, ({ provider, model }) => ({
        temperature: 1,
        providers: [{ ...provider, headers: { 'X-A': 'a', 'X-B': 'a' }, body: { x: { a: 1 } } }],
        models: [{ model, headers: { 'x-b': 'b' }, body: { x: { b: 2 }, temperature: null } }],
      }))
      await say('hi')
      const [{ headers, body }] = service.requests
      assert.deepEqual([headers['x-a'], headers['x-b'], body.x], ['a', 'b', { a: 1, b: 2 }])
      assert.ok(!('temperature' in body))
    })

    it('has images for the models of DeepSeek that see them', async () => {
      for (const [model, count] of Object.entries({ 'deepseek-flash': 1, 'deepseek-v4-pro': 0 })) {
        const { say, service } = await startOn('deepseek', { model })
        await say(`<img src="data:image/png;base64,${PNG.toString('base64')}"/>`)
        assert.deepEqual(
          service.requests.map((it) => imagesOf(it).length),
          [count],
          model,
        )
      }
    })

    it('names the output limit by the model, a refusal or the setting', async () => {
      const { checks, service } = await startOn('openai-chat', {}, () => ({ maxOutputTokens: 99 }))
      await checks.test('gpt-5')
      await checks.test({ model: 'gpt-4.1', outputLimitField: 'max_completion_tokens' })
      const message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
      service.script({ status: 400, body: { error: { message } } })
      assert.ok((await checks.test('gpt-4.1')).ok)
      await checks.test('gpt-4.1')
      assert.deepEqual(
        service.requests.map(({ body }) => `${body.max_tokens}/${body.max_completion_tokens}`),
        ['undefined/99', 'undefined/99', '99/undefined', 'undefined/99', 'undefined/99'],
      )
    })
  })

  describe('with a small context', () => {
    const LONG = 'Many words fill the room. '.repeat(150)

    it('names the size when the instructions alone do not fit', async () => {
      const { provider, chatModel, requests } = await startProvider('ollama')
      const config = {
        providers: [provider],
        chatModel,
        models: [{ model: chatModel, contextSize: 4096 }],
      }
      const { say, service } = await startHost(
        { appendSystemPrompt: () => LONG.repeat(4) },
        { config },
      )
      await say('hi')
      assert.deepEqual(requests, [])
      assert.equal(service.model.checks.health()[0].lastFailure.field, 'contextSize')
    })

    const wasCut = ({ messages, body }) => messages.length < body.messages.length - 1

    it('asks Ollama for its size, and has nothing cut', async () => {
      const { say, replies, checks, service } = await startOn('ollama')
      for (let turn = 0; turn < 10; turn++) await say(LONG)
      assert.deepEqual(replies(), Array(10).fill('ok'))
      assert.ok(!service.requests.some(wasCut))
      assert.match(checks.health()[0].warning.text, /4096 tokens/)
    })

    it('tells once that a server cuts which does not say its size, and then sends less', async () => {
      const { say, logs, checks, service } = await startOn('ollama')
      // Its list of loaded models now lacks ours.
      service.options.model = 'another'
      for (let turn = 0; turn < 3; turn++) await say(LONG)
      assert.equal(checks.health()[0].warning, undefined)
      for (let turn = 0; turn < 7; turn++) await say(LONG)
      assert.equal(checks.health()[0].warning.field, 'contextSize')
      assert.equal(logs.filter((line) => line.includes('OLLAMA_CONTEXT_LENGTH')).length, 1)
      assert.ok(!wasCut(service.requests.at(-1)))
    })

    it('takes no relay that counts four characters as a token for one that cuts', async () => {
      // The lenient model counts so.
      const { say, model, service } = await startHost({})
      model.otherwise('ok')
      for (let turn = 0; turn < 3; turn++) await say('这是一段很长的话。'.repeat(500))
      assert.equal(service.model.checks.health()[0].warning, undefined)
      assert.equal(model.requests.length, 3)
    })
  })

  describe('with several keys and models', () => {
    const withKeys = ({ provider }) => ({ providers: [{ ...provider, apiKeys: [KEYS[1]] }] })

    it('rests a key without balance, and tries it again', async () => {
      setClock('2026-01-01T00:00:00Z')
      const options = { keys: KEYS, keysWithoutBalance: [KEYS[0]] }
      const { say, replies, logs, checks, service } = await startOn('deepseek', options, withKeys)
      for (const userId of ['a', 'b', 'c']) await say('hi', { userId })
      assert.equal(keysUsed(service), '1222')
      assert.deepEqual(checks.health()[0].restingKeys, [{ number: 1, until: Date.now() + 60_000 }])
      assert.match(logs.join('\n'), /key 1 rests for 60 s/)

      setClock('2026-01-01T00:01:00Z')
      for (const userId of ['d', 'e']) await say('hi', { userId })
      assert.match(keysUsed(service).slice(4), /1/)
      assert.equal(checks.health()[0].restingKeys[0].until, Date.now() + 120_000)
      assert.deepEqual(replies(), Array(5).fill('ok'))
    })

    it('goes down the fallbacks, past those that rest', async () => {
      setClock('2026-01-01T00:00:00Z')
      const second = await startProvider('kimi', { keys: [] })
      const third = await startProvider('zhipu')
      third.otherwise('third')
      const { say, replies, checks, service } = await startOn('deepseek', {}, ({ provider }) => ({
        providers: [provider, { ...second.provider, apiKey: 'wrong' }, third.provider],
        fallbackModels: [second.chatModel, third.chatModel],
      }))
      service.script({ error: 'balance' })
      for (let turn = 0; turn < 3; turn++) await say('hi')
      assert.deepEqual([service.requests.length, second.requests.length], [1, 1])
      assert.deepEqual(
        checks.health().map(({ state, lastFailure }) => `${state} ${lastFailure?.cause}`),
        ['failing balance', 'failing key', 'working undefined'],
      )
      setClock('2026-01-01T00:01:00Z')
      await say('hi')
      assert.deepEqual(replies(), ['third', 'third', 'third', 'ok'])
    })

    it('rests the only model after two refusals, until a test call is answered', async () => {
      const { say, replies, logs, checks, service } = await startOn('deepseek')
      service.script({ error: 'balance' }, { error: 'balance' })
      for (let turn = 0; turn < 4; turn++) await say('hi')
      assert.equal(service.requests.length, 2)
      assert.match(logs.at(-1), /Insufficient Balance.*rests for another \d+ s/)
      assert.ok((await checks.test(service.chatModel)).ok)
      await say('hi')
      assert.equal(replies().at(-1), 'ok')
    })

    it('hides every key and header that a provider repeats', async () => {
      const headers = { 'x-token': 'a-secret-header' }
      const { say, logs, checks, service } = await startOn('deepseek', { keys: KEYS }, (it) => ({
        providers: [{ ...withKeys(it).providers[0], headers }],
      }))
      service.otherwise(({ headers }) => ({
        status: 401,
        body: { error: { message: `bad ${headers.authorization} ${headers['x-token']}` } },
      }))
      await say('hi')
      const told = inspect([logs, checks.health(), await checks.test('main:x')], { depth: null })
      assert.match(told, /bad Bearer \*\*\* \*\*\*/)
      assert.doesNotMatch(told, /-key-\d|secret-header/)
    })
  })

  describe('that are not saved', () => {
    it('tells nothing of a key whose end the service quotes', async () => {
      const { checks } = await startOn('deepseek')
      const { provider, model } = await startProvider('deepseek')
      const wrong = { ...provider, apiKey: 'sk-wrong-wxyz' }
      for (const { problem } of [
        await checks.list(wrong),
        await checks.test(model, { provider: wrong }),
      ]) {
        assert.match(problem.detail, /Your api key: \*\*\* is invalid/)
      }
    })

    it('names the field to mend, and leaves no record', async () => {
      const { checks } = await startOn('deepseek')
      const { provider, model, origin } = await startProvider('relay')
      for (const [field, change] of [
        ['apiKey', { apiKey: 'sk-wrong-key' }],
        ['baseURL', { baseURL: origin }],
        ['baseURL', { baseURL: '' }],
        ['headers', { headers: { a: '值' } }],
        ['type', { type: 'other' }],
      ] as const) {
        const wrong = { ...provider, ...change }
        assert.equal((await checks.list(wrong)).problem.field, field)
        assert.equal((await checks.test(model, { provider: wrong })).problem.field, field)
      }
      assert.equal((await checks.test('none', { provider })).problem.field, 'model')
      assert.deepEqual(
        checks.health().map(({ state }) => state),
        ['untried'],
      )
    })
  })
})
