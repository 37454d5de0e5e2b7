import assert from 'node:assert/strict'
import { inspect } from 'node:util'
import { APICallError } from 'ai'
import { callTool, startModel, textsOf } from '../../../tests/support/model'
import { diagnose } from '../src/models/failure'
import { separateThoughts } from '../src/models/reasoning'
import { BASE64, failure, providerAt } from './models-setup'
import { refuse, startServer, stream } from './server'
import { PNG, startHost, tool } from './support'

describe('host: models', () => {
  it('runs a tool loop with each provider, and gives its reasoning back but not to the chat', async () => {
    const model = await startModel()
    const { origin, requests } = await startServer(async ({ url, body }, response) => {
      const headers = { 'content-type': 'application/json' }
      const answer = await fetch(new URL(url, model.baseURL), { method: 'POST', headers, body })
      response.writeHead(answer.status, { 'content-type': 'text/event-stream' })
      response.end(await answer.text())
    })
    const expected = {
      'openai-compatible': ['/v1/chat/completions', /"reasoning_content":"pondering"/],
      openai: ['/v1/responses', /"store":false/],
      anthropic: ['/v1/messages', /"thinking":"pondering","signature"/],
      deepseek: ['/v1/chat/completions', /"reasoning_content":"pondering"/],
      google: ['/v1beta/models/gpt-4o:streamGenerateContent?alt=sse', /"functionResponse"/],
    }
    const providers = Object.keys(expected).map((type) => {
      const baseURL = `${origin}/${type === 'google' ? 'v1beta' : 'v1'}`
      return { id: type, type, baseURL, apiKey: `key-of-${type}` }
    })
    let runtime
    const { service, say, replies } = await startHost(
      {
        init: (it) => void (runtime = it),
        tools: [tool('roll', ({ sides }) => `rolled ${sides}`)],
      },
      { config: { providers, chatModel: undefined, temperature: 0.25, maxOutputTokens: 321 } },
    )

    for (const [type, [path, pattern]] of Object.entries(expected)) {
      await say('not for the bot', { channelId: type })
      runtime.setModel(service.model.resolveChatModel(`${type}:gpt-4o`).model)
      const reasoning = 'pondering'
      model.script({ ...callTool('roll', { sides: 6 }), reasoning }, { content: type, reasoning })
      await say('<at id="bot"/> roll', { channelId: type })

      const { url, headers, body } = requests.at(-1)
      assert.equal(url, path)
      assert.ok(JSON.stringify(headers).includes(`key-of-${type}`), type)
      for (const part of [pattern, /rolled 6/, /"temperature":0.25/, /okens":321/]) {
        assert.match(body, part)
      }
    }
    assert.deepEqual(replies(), Object.keys(expected))
  })

  it('takes answers with no finish reason or usage, and keeps <think> from the chat', async () => {
    const call = { index: 0, id: 'c', function: { name: 'a', arguments: '{}' } }
    const answers = [
      [{ content: '<thi' }, { content: 'nk>plan</think>' }, { tool_calls: [call] }],
      [{ content: '<think>done</think>\n\nHello' }],
      [{ content: 'Again' }],
    ]
    const { origin, requests } = await startServer((_, response) =>
      stream(response, ...answers.shift()),
    )
    const config = { providers: [providerAt(origin)] }
    const { say, replies } = await startHost({ tools: [tool('a', () => 'ran')] }, { config })
    await say('one')
    await say('two')

    assert.deepEqual(replies(), ['Hello', 'Again'])
    const said = textsOf(JSON.parse(requests[2].body), 'assistant')
    assert.deepEqual(said, ['<think>plan</think>\n', 'Hello'])
  })

  it('finds inline thoughts in all their forms, but not in code', () => {
    for (const [text, spoken] of [
      ['<think>a `b</think>c', 'c'],
      ['the template opened it</think>\nc', 'c'],
      ['a\n</think>c', 'c'],
      ['我该打招呼。</think>c', 'c'],
      ['a stray ``` fence\n</think>\nc\n```js\nx\n```', 'c\n```js\nx\n```'],
      ['c <thinking>a</thinking>', 'c'],
      ['<think>a</think>b<think>c</think>d', 'bd'],
      ['write `<think>` or ```\n</think>\n```', 'write `<think>` or ```\n</think>\n```'],
    ]) {
      assert.deepEqual(separateThoughts([{ type: 'text', text }]).at(-1), {
        type: 'text',
        text: spoken,
      })
    }
  })

  it('takes a lone tag for a thought only where a thought would have it', () => {
    for (const text of ['R1 writes a <think> tag first.', 'It ends with </think> and answers.']) {
      assert.deepEqual(separateThoughts([{ type: 'text', text }]), [{ type: 'text', text }])
    }
    const [only, ...rest] = separateThoughts([{ type: 'text', text: '\n<thinking>cut off' }])
    assert.deepEqual([only.type, only.text, rest], ['reasoning', 'cut off', []])
  })

  it('keeps a key that the provider repeats from the log and from plugins', async () => {
    const apiKey = 'secret-key-1'
    const { origin, requests } = await startServer((_, response) =>
      requests.length > 1
        ? refuse(response, 401, `bad key ${apiKey}`)
        : stream(response, { content: 'ok' }),
    )
    const errors = []
    const { say, logs } = await startHost(
      { onTurnFinish: ({ error }) => void errors.push(error) },
      { config: { providers: [providerAt(origin, { apiKey })] } },
    )
    for (const text of ['hi', 'again', 'chat-history.compact']) await say(text)

    assert.match(logs.join('\n'), /compact failed.*bad key \*\*\*/)
    assert.match(errors[1].message, /bad key \*\*\*/)
    assert.ok(!inspect([logs, errors], { depth: null }).includes(apiKey))
  })

  it('retries what may pass, within bounds, and then turns to the fallback', async () => {
    const now = { 'retry-after': '0' }
    const script = [
      (response) => response.destroy(),
      (response) => refuse(response, 429, 'slow down', { 'retry-after': '0.05' }),
      (response) => stream(response, { content: 'third try' }),
      ...Array(3).fill((response) => refuse(response, 503, 'busy', now)),
      (response) => stream(response, { content: 'after three' }),
      (response) => refuse(response, 429, 'tomorrow', { 'retry-after': '3600' }),
      (response) => stream(response, { content: 'without waiting' }),
      (response) => refuse(response, 400, 'bad', now),
      (response) => refuse(response, 401, 'bad key secret-key-1', now),
    ]
    const { origin, requests } = await startServer((_, response) => script.shift()(response))
    const config = {
      providers: [providerAt(origin, { apiKey: 'secret-key-1' })],
      aliases: { spare: 'main:other' },
      fallbackModel: 'spare',
    }
    const { say, replies, logs } = await startHost({}, { config })
    for (let turn = 0; turn < 4; turn++) await say('hi')

    assert.equal(
      requests.map(({ body }) => JSON.parse(body).model).join(' '),
      'small small small small small small other small other small other',
    )
    assert.match(replies().join(), /^third try,after three,without waiting,Sorry[^,]*,[^,]*$/)
    assert.match(logs.join('\n'), /slow down; trying again in 50 ms/)
    assert.match(logs.join('\n'), /bad key \*\*\* \(the API key was refused/)
  })

  it("names the cause from each provider's own words", () => {
    for (const [statusCode, message, kind] of [
      [400, 'API key not valid. Please pass a valid API key.', 'key'],
      [402, 'Insufficient Balance', 'balance'],
      [429, '{"code":"insufficient_quota"}', 'balance'],
      [400, 'Your credit balance is too low to access the Anthropic API.', 'balance'],
      [400, 'Model Not Exist', 'model'],
      [404, 'model "llama3.2-vision" not found, try pulling it first', 'model'],
      [400, "This model's maximum context length is 8192 tokens.", 'overflow'],
      [400, 'prompt is too long: 210000 tokens > 200000 maximum', 'overflow'],
      [400, 'the request exceeds the available context size', 'overflow'],
      [400, 'The input token count (9) exceeds the maximum number of tokens allowed', 'overflow'],
      [500, 'image input is not supported', 'image'],
      [429, 'token limit per minute reached', 'transient'],
      [529, 'Overloaded', 'transient'],
    ]) {
      const error = new APICallError({ message, statusCode, url: '', requestBodyValues: {} })
      assert.equal(diagnose(error, 'm').kind, kind, message)
    }
  })

  describe('without vision', () => {
    const image = { type: 'file', data: PNG, mediaType: 'image/png' }
    const prepareStep = (messages) => [...messages, { role: 'user', content: [image] }]
    const hasImage = (request) => JSON.stringify(request).includes(BASE64)

    it('gets a description, which is paid for once', async () => {
      const spent = []
      const init = ({ channel }) =>
        channel.subscribe('internal', (it) => it.type === 'turn.spend' && spent.push(it))
      const config = { visionModel: 'main:eye', models: [{ model: 'main:small', vision: false }] }
      const { model, say } = await startHost({ init, prepareStep }, { config })
      model.script(failure(402, 'no balance'), 'ok', 'A dot.', 'ok', 'ok')
      for (let turn = 0; turn < 3; turn++) await say('look')

      assert.equal(model.requests.map((it) => it.model).join(' '), 'eye small eye small small')
      assert.deepEqual(model.requests.map(hasImage), [true, false, true, false, false])
      assert.match(textsOf(model.requests[1]).at(-1), /image.*cannot see/)
      assert.match(textsOf(model.requests[4]).at(-1), /described: "A dot\."/)
      assert.equal(spent.length, 1)
      assert.ok(spent[0].turnId && spent[0].usage.totalTokens > 0)
    })
  })
})
