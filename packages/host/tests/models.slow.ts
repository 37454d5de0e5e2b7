import assert from 'node:assert/strict'
import { connect } from 'node:net'
import HTTP from '@koishijs/plugin-http'
import * as proxyAgent from '@koishijs/plugin-proxy-agent'
import { isLocal } from '@agentdir/kit'
import { callTool, startModel, textsOf } from '../../../tests/support/model'
import { until } from '../../../tests/support/wait'
import { BASE64, failure, providerAt } from './models-setup'
import { refuse, startServer, stream } from './server'
import { held, PNG, startHost, stored, tool } from './support'

describe('host: models', () => {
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
