import assert from 'node:assert/strict'
import sharp from 'sharp'
import { dependencies } from '../../../package.json'
import { imagesOf, promptOf, startProvider } from '../../../tests/providers'
import { aboutImage, attach, bytesIn, plain, refusal } from './adapting-setup'
import { startHostOn } from './strict'
import { tool } from './support'

async function animation(...colours: string[]) {
  const frames = await Promise.all(colours.map((colour) => plain(colour).png().toBuffer()))
  return sharp(frames, { join: { animated: true } })
    .gif()
    .toBuffer()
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

  it('has the same sharp in WebAssembly, for a package that was packed on another system', () => {
    assert.equal(dependencies['@img/sharp-wasm32'], sharp.versions.sharp)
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
})
