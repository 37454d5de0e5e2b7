import assert from 'node:assert/strict'
import { connect } from 'node:net'
import { inspect } from 'node:util'
import HTTP from '@koishijs/plugin-http'
import * as proxyAgent from '@koishijs/plugin-proxy-agent'
import { isLocal } from '@agentdir/kit'
import { APICallError } from 'ai'
import { callTool, startModel, textsOf } from '../../../tests/support/model'
import { until } from '../../../tests/support/wait'
import { diagnose } from '../src/models/failure'
import { separateThoughts } from '../src/models/reasoning'
import { refuse, startServer, stream } from './server'
import { held, PNG, startHost, stored, tool } from './support'

const BASE64 = PNG.toString('base64')
const failure = (status, message) => ({ error: { message }, status })

function providerAt(origin, more = {}) {
  return { id: 'main', baseURL: `${origin}/v1`, ...more }
}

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

  it('says once that a model does not get a setting', async () => {
    const model = await startModel()
    const providers = [{ id: 'main', type: 'openai', baseURL: model.baseURL, apiKey: 'none' }]
    const config = { providers, chatModel: 'main:o3', temperature: 0.25 }
    const { say, replies, logs } = await startHost({}, { config })
    model.script('One', 'Two')
    await say('one')
    await say('two')

    assert.deepEqual(replies(), ['One', 'Two'])
    assert.equal(logs.filter((line) => line.includes('model "o3", temperature: ')).length, 1)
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

  it('keeps only the latest tool results of a turn that outgrows the window', async () => {
    let calls = 0
    const { model, say } = await startHost(
      { tools: [tool('a', () => `page${++calls} ${'字'.repeat(2000)}`)] },
      { config: { maxContextTokens: 4500 } },
    )
    model.script(...Array.from({ length: 4 }, () => callTool('a')), 'ok')
    await say('go')

    const pages = model.requests.map((it) =>
      textsOf(it, 'tool')
        .join()
        .match(/page\d/g)
        ?.join(),
    )
    assert.deepEqual(pages, [undefined, 'page1', 'page1,page2', 'page3', 'page4'])
    assert.match(textsOf(model.requests[4], 'tool')[0], /call the tool again/)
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

  it('queues the calls beyond a provider’s concurrency', async () => {
    const model = await startModel()
    const providers = [{ id: 'main', baseURL: model.baseURL, concurrency: 1 }]
    let steps = 0
    const { app, say, replies } = await startHost(
      { prepareStep: () => void steps++ },
      { config: { providers } },
    )
    const slow = held('first')
    model.script(slow.run)
    model.otherwise('later')
    const arrived = stored(app, 3)
    const answered = ['a', 'b', 'c'].map((userId) => say('hi', { userId }))
    await Promise.all([arrived, slow.reached, until(() => steps === 3)])
    assert.equal(model.requests.length, 1)
    slow.release()
    await Promise.all(answered)
    assert.deepEqual(replies(), ['first', 'later', 'later'])
  })

  it("goes through Koishi's proxy, but not to a local server unless told to", async () => {
    const target = await startServer((_, response) => stream(response, { content: 'ok' }))
    const proxy = await startServer((_, response) => refuse(response, 400, 'not a tunnel'))
    let tunnels = 0
    proxy.server.on('connect', (_, socket) => {
      tunnels++
      const onward = connect(Number(new URL(target.origin).port), '127.0.0.1')
      socket.write('HTTP/1.1 200 OK\r\n\r\n')
      socket.pipe(onward).pipe(socket)
      onward.on('error', () => socket.destroy())
      socket.on('error', () => onward.destroy())
    })
    let runtime
    const far = providerAt(target.origin, { id: 'far', proxy: 'always' })
    const { app, service, say, replies, logs } = await startHost(
      { init: (it) => void (runtime = it) },
      { config: { providers: [providerAt(target.origin), far] } },
    )
    app.plugin(HTTP)
    app.plugin(proxyAgent, { proxyAgent: proxy.origin })
    await app.lifecycle.flush()
    await say('one')
    assert.equal(tunnels, 0)
    runtime.setModel(service.model.resolveChatModel('far:small').model)
    await say('two')

    assert.deepEqual([tunnels, replies()], [1, ['ok', 'ok']])
    assert.doesNotMatch(logs.join('\n'), /\[W\]/)
    const local = ['localhost:11434', '[::1]', '192.168.1.2', 'ollama', 'host.docker.internal']
    for (const host of local) assert.ok(isLocal(`http://${host}/v1`), host)
    for (const host of ['example.com', '203.0.113.1']) assert.ok(!isLocal(`https://${host}`), host)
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

    for (const [status, message, imagesComeFirst] of [
      [413, 'Request Entity Too Large', true],
      [400, 'prompt is too long', false],
    ]) {
      it(`keeps its window when an image was the cause of "${message}"`, async () => {
        const { model, say } = await startHost({
          prepareStep: (messages) => (model.requests.length > 0 ? prepareStep(messages) : messages),
        })
        model.otherwise((request) => (hasImage(request) ? failure(status, message) : 'ok'))
        const long = 'word '.repeat(2000).trim()
        await say(long)
        await say('look')
        assert.equal(!hasImage(model.requests[2]), imagesComeFirst)
        const before = model.requests.length
        await say('next')

        assert.equal(model.requests.length, before + 1)
        assert.ok(textsOf(model.requests.at(-1), 'user').join().includes(long))
      })
    }

    it('recovers from a refused image, and does not send it again', async () => {
      const { model, say, replies } = await startHost({ prepareStep })
      model.otherwise((request) => (hasImage(request) ? failure(400, 'unknown variant') : 'ok'))
      await say('one')
      await say('two')
      assert.deepEqual(replies(), ['ok', 'ok'])
      assert.deepEqual(model.requests.map(hasImage), [true, false, false])
    })
  })
})
