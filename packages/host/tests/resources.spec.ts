import assert from 'node:assert/strict'
import { h } from 'koishi'
import { callTool, textsOf, toolsOf } from '../../../tests/support/model'
import { ALICE_SCOPE, historyText, PNG, rolesOf, startHost, tool } from './support'

const BASE64 = PNG.toString('base64')

const draw = tool('draw', () => BASE64, {
  toModelOutput: ({ output }) => ({
    type: 'content',
    value: [
      { type: 'text', text: 'a dot' },
      { type: 'image-data', data: output, mediaType: 'image/png' },
    ],
  }),
})

function reader(files) {
  return {
    scheme: 'notes',
    prompt: 'notes:///<name> is a note.',
    setup(_, { pathname }) {
      const file = files[pathname.slice(1)]
      if (!file) throw new Error('no such note; try notes:///a')
      return { bytes: Buffer.from(file) }
    },
  }
}

function imagesIn(request) {
  return request.messages
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .flatMap((part) => (part.type === 'image_url' ? [part.image_url.url] : []))
}

describe('host: resources and images', () => {
  it('offers read once there is a reader, and passes on its errors', async () => {
    const { service, model, say } = await startHost()
    model.script('ok')
    await say('one')
    assert.deepEqual(toolsOf(model.requests[0]), {})

    service.resource.use(reader({ long: `${'x'.repeat(30_000)}end`, binary: [0, 255] }))
    const inputs = [
      { uri: 'notes:///long' },
      { uri: 'notes:///long', offset: 30_000 },
      { uri: 'notes:///gone' },
      { uri: 'notes:///binary' },
      {},
    ]
    model.script(...inputs.map((input) => callTool('read', input)), 'ok')
    await say('two')
    const request = model.requests.at(-1)
    assert.match(toolsOf(request).read.description, /is a note/)
    const expected = [/x\n.*offset 30000/, /^end$/, /^no such note; try/, /neither text/, /"uri"/]
    expected.forEach((pattern, index) => assert.match(textsOf(request, 'tool')[index], pattern))
  })

  it('says by a code why an address cannot be opened', async () => {
    const { service } = await startHost()
    const dispose = service.resource.use(reader({ a: 'a', huge: Buffer.alloc(6 * 1024 * 1024) }))
    assert.throws(() => service.resource.use(reader({})), /taken/)
    assert.throws(() => service.resource.use({ scheme: 'asset' }), /taken/)
    const resources = await service.resource.get(ALICE_SCOPE)
    const other = await service.resource.get({ ...ALICE_SCOPE, channelId: 'private:bob' })
    other.use({ ...reader({ a: 'a' }), scheme: 'local' })
    const codes = {
      'notes:///x/../a': 'invalid_resource_uri',
      'notes:///%2e%2e/a': 'invalid_resource_uri',
      'asset://../a': 'invalid_resource_uri',
      'notes:///huge': 'resource_too_large',
      'notes:///gone': 'resource_read_failed',
      'local:///a': 'resource_unavailable',
      [await other.artifacts.forTool('draw').put(PNG)]: 'resource_not_found',
    }
    for (const [uri, code] of Object.entries(codes)) {
      await assert.rejects(resources.openStrict(uri), { code }, uri)
    }
    assert.ok(await other.open('local:///a'))
    assert.ok(await resources.open('notes:///a'))
    dispose()
    assert.equal(await resources.open('notes:///a'), undefined)
  })

  it("shows a tool's image after the results, in its own turn only", async () => {
    const { model, say, baseDir } = await startHost({ tools: [draw] })
    const [call] = callTool('draw').toolCalls
    model.script({ toolCalls: [call, call] }, 'drawn', 'ok')
    await say('one')
    await say('two')

    const [, during, later] = model.requests
    assert.equal(rolesOf(during), 'system user assistant tool tool user user')
    assert.deepEqual(imagesIn(during), Array(2).fill(`data:image/png;base64,${BASE64}`))
    assert.match(textsOf(during, 'tool')[0], /^a dot\n\[image asset:\/\/\w{32}\]$/)
    assert.ok(toolsOf(during).read)
    assert.ok(!JSON.stringify(later).includes(BASE64))
    assert.ok(!historyText(baseDir).includes(BASE64))
  })

  it('keeps an inline image of a member as an asset, which read shows', async () => {
    const { model, say, baseDir } = await startHost()
    const read = (request) =>
      callTool('read', { uri: /asset:\/\/\w+/.exec(textsOf(request, 'user')[0])[0] })
    model.script(read, 'a dot')
    await say(`what is ${h.image(PNG, 'image/png')}`)
    assert.deepEqual(imagesIn(model.requests[0]), [`data:image/png;base64,${BASE64}`])
    assert.deepEqual(imagesIn(model.requests[1]), Array(2).fill(`data:image/png;base64,${BASE64}`))
    assert.ok(!historyText(baseDir).includes(BASE64))
  })

  it('only mentions an image when imageInput is off', async () => {
    const { model, say } = await startHost({ tools: [draw] }, { config: { imageInput: false } })
    model.script(callTool('draw'), 'ok')
    await say('hi')
    assert.match(textsOf(model.requests[1], 'tool')[0], /image asset.*cannot see/)
    assert.ok(!JSON.stringify(model.requests[1]).includes(BASE64))
  })
})
