import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { crc32 } from 'node:zlib'
import { h } from 'koishi'
import sharp from 'sharp'
import { dependencies } from '../../../package.json'
import { imagesOf, promptOf, startProvider } from '../../../tests/providers'
import { startHostOn } from './strict'
import { tool } from './support'

const refusal = (message: string, status = 400) => ({ status, body: { error: { message } } })
const plain = (background: string, width = 16, height = 16) =>
  sharp({ create: { width, height, channels: 3, background } })
const attach = (...images: Buffer[]) => images.map((it) => h.image(it, 'image/png')).join('')
const bytesIn = (request) => imagesOf(request).map(({ data }) => Buffer.from(data, 'base64'))

async function animation(...colours: string[]) {
  const frames = await Promise.all(colours.map((colour) => plain(colour).png().toBuffer()))
  return sharp(frames, { join: { animated: true } })
    .gif()
    .toBuffer()
}

async function aboutImage(bytes: Buffer) {
  const { format, width, height } = await sharp(bytes).metadata()
  return `${format} ${width}x${height}`
}

describe('host: images that a model refuses', () => {
  it('shows a GIF as its first frame beside the PNG, and the next GIF at once', async () => {
    const provider = await startProvider('ollama', { contextTokens: 32_768 })
    const { ask } = await startHostOn(provider)
    const png = await plain('green').png().toBuffer()
    const first = await ask(attach(await animation('red', 'blue'), png))

    const [frame, beside] = bytesIn(first.last)
    assert.deepEqual([first.replies, beside], [['ok'], png])
    assert.equal(await aboutImage(frame), 'png 16x16')
    assert.deepEqual([...(await sharp(frame).raw().toBuffer()).subarray(0, 3)], [255, 0, 0])
    const second = await ask(attach(await animation('blue', 'red')))
    assert.equal(second.requests.length, 1)
    assert.deepEqual(bytesIn(second.last).slice(0, 2), [frame, png])
    assert.equal(bytesIn(second.last).length, 3)
  })

  it('converts WebP, also for the model that describes it', async () => {
    const provider = await startProvider('compatible')
    const config = { visionModel: `eye:${provider.model}`, imageInput: false }
    const providers = [provider.provider, { ...provider.provider, id: 'eye' }]
    const { ask } = await startHostOn(provider, {}, { config: { ...config, providers } })
    provider.otherwise((request) => {
      const [image] = imagesOf(request)
      if (!image) return 'ok'
      return image.mediaType === 'image/webp' ? refusal('unsupported image', 500) : 'A square.'
    })
    const { last } = await ask(attach(await plain('red').webp().toBuffer()))
    assert.match(promptOf(last), /described.*A square/)
  })

  it('leaves out only the image that is itself refused, such as a bomb', async () => {
    const provider = await startProvider('compatible')
    const { ask, logs } = await startHostOn(provider)
    const png = await plain('green').png().toBuffer()
    // Its header claims 30,000 pixels a side.
    const bomb = Buffer.from(png)
    for (const offset of [16, 20]) bomb.writeUInt32BE(30_000, offset)
    bomb.writeUInt32BE(crc32(bomb.subarray(12, 29)), 29)
    provider.otherwise((it) => (bytesIn(it).some((b) => b.equals(bomb)) ? refusal('bad') : 'ok'))

    assert.deepEqual(bytesIn((await ask(attach(png, bomb))).last), [png])
    const { requests, last } = await ask('again')
    assert.deepEqual([requests.length, bytesIn(last)], [1, [png]])
    assert.match(logs.join(), /cannot be converted: .*pixel limit/)
  })

  it('scales down beforehand what has too many bytes or pixels', async () => {
    const provider = await startProvider('compatible')
    const raw = { width: 1200, height: 1100, channels: 3 } as const
    const noise = await sharp(randomBytes(1200 * 1100 * 3), { raw })
      .png({ compressionLevel: 0 })
      .toBuffer()
    const images = [noise, await plain('red', 9000, 90).jpeg().toBuffer()]
    const content = images.map((image) => ({ type: 'image', image }))
    const prepareStep = (messages) => [...messages, { role: 'user', content }]
    const { requests, last } = await (await startHostOn(provider, { prepareStep })).ask('look')

    assert.equal(requests.length, 1)
    const sent = await Promise.all(bytesIn(last).map(aboutImage))
    assert.deepEqual(sent, ['jpeg 1200x1100', 'jpeg 2000x20'])
  })

  it('scales further for a model that takes less, and sends the same bytes from then on', async () => {
    const provider = await startProvider('compatible')
    const { ask } = await startHostOn(provider)
    provider.otherwise(async (request) => {
      const { width } = await sharp(bytesIn(request)[0]).metadata()
      return width > 1024 ? refusal('image dimensions exceed max allowed size') : 'ok'
    })
    const first = await ask(attach(await plain('red', 3000, 30).jpeg().toBuffer()))
    assert.equal(await aboutImage(bytesIn(first.last)[0]), 'jpeg 1000x10')
    const second = await ask('again')
    assert.deepEqual(second.requests.map(bytesIn), [bytesIn(first.last)])
  })

  it('has the same sharp in WebAssembly, for a package that was packed on another system', () => {
    assert.equal(dependencies['@img/sharp-wasm32'], sharp.versions.sharp)
  })

  it('shows the latest to a model that takes only one', async () => {
    const provider = await startProvider('compatible')
    const { ask } = await startHostOn(provider)
    provider.otherwise((it) => (imagesOf(it).length > 1 ? refusal('only one image') : 'ok'))
    const [red, green, blue] = await Promise.all(
      ['red', 'green', 'blue'].map((colour) => plain(colour).png().toBuffer()),
    )
    assert.deepEqual(bytesIn((await ask(attach(red, green))).last), [green])
    assert.deepEqual((await ask(attach(blue))).requests.map(bytesIn), [[blue]])
  })
})

describe('host: a model without tools', () => {
  const plugin = { tools: [tool('find', () => 'the key is under the mat')] }

  it('chats without them, with earlier results as text, and is not offered them again', async () => {
    const provider = await startProvider('ollama')
    const before = await startHostOn(provider, plugin)
    provider.script({ calls: [{ name: 'find' }] })
    await before.ask('where is it?')
    await before.stop()

    const options = { baseDir: before.baseDir, config: { chatModel: 'ollama:gemma3:4b' } }
    const { ask, service } = await startHostOn(provider, plugin, options)
    const { replies, last } = await ask('and now?')
    assert.deepEqual(replies, ['ok'])
    assert.ok(last.messages.every(({ calls, results }) => calls.length + results.length === 0))
    assert.match(promptOf(last), /You have no tools.*under the mat/s)
    assert.equal((await ask('more')).requests.length, 1)
    assert.equal(service.model.resolveChatModel('ollama:gemma3:4b').takesTools, false)
  })

  it('is never offered them if the operator says so', async () => {
    const provider = await startProvider('ollama', { model: 'gemma3:4b' })
    const config = { models: [{ model: provider.chatModel, tools: false }] }
    const { replies } = await (await startHostOn(provider, plugin, { config })).ask('hi')
    assert.deepEqual([replies, provider.refusals], [['ok'], []])
  })
})
