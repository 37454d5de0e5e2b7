import assert from 'node:assert/strict'
import { randomBytes } from 'node:crypto'
import { crc32 } from 'node:zlib'
import sharp from 'sharp'
import { imagesOf, startProvider } from '../../../tests/providers'
import { aboutImage, attach, bytesIn, plain, refusal } from './adapting-setup'
import { startHostOn } from './strict'
import { tool } from './support'

describe('host: images that a model refuses', () => {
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

  it('is never offered them if the operator says so', async () => {
    const provider = await startProvider('ollama', { model: 'gemma3:4b' })
    const config = { models: [{ model: provider.chatModel, tools: false }] }
    const { replies } = await (await startHostOn(provider, plugin, { config })).ask('hi')
    assert.deepEqual([replies, provider.refusals], [['ok'], []])
  })
})
