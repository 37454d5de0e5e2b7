import assert from 'node:assert/strict'
import { startServer, stream } from './server'
import { PNG, startHost } from './support'

const IMAGE = PNG.toString('base64')
const IMAGE_URL = `data:image/png;base64,${IMAGE}`
const PDF = Buffer.from('%PDF-1.4').toString('base64')
const PDF_URL = `data:application/pdf;base64,${PDF}`

/** Has a plugin add messages to a request, and gives what a provider of that type is sent. */
async function send(type: string, added: (origin: string) => object[]) {
  const { origin, requests } = await startServer((_, response) => stream(response))
  const providers = [{ id: 'main', type, baseURL: `${origin}/v1`, apiKey: 'k' }]
  const { say, logs } = await startHost(
    { prepareStep: (messages) => [...messages, ...added(origin)] },
    { config: { providers, maxRetries: 0 } },
  )
  await say('look')
  return { origin, requests, logs, last: () => JSON.parse(requests[0].body).messages.at(-1) }
}

const fromUser = (...content: object[]) => [{ role: 'user', content }]

describe("host: a plugin's images and files", () => {
  it('sends an image in any of its forms, with the type that its bytes have', async () => {
    const forms = [IMAGE, PNG, new Uint8Array(PNG).buffer, IMAGE_URL, new URL(IMAGE_URL)]
    const images = forms.flatMap((image) => [
      { type: 'image', image },
      { type: 'image', image, mediaType: 'image/jpeg' },
    ])
    const { last } = await send('openai-compatible', () =>
      fromUser({ type: 'text', text: '' }, ...images),
    )
    assert.deepEqual(
      last().content,
      images.map(() => ({ type: 'image_url', image_url: { url: IMAGE_URL } })),
    )
  })

  it('sends a file with its name and type', async () => {
    const forms = [PDF, Buffer.from(PDF, 'base64'), PDF_URL]
    const file = { type: 'file', filename: 'rules.pdf', mediaType: 'application/pdf' }
    const { last } = await send('openai-compatible', () =>
      fromUser(...forms.map((data) => ({ ...file, data }))),
    )
    assert.deepEqual(
      last().content,
      forms.map(() => ({ type: 'file', file: { filename: 'rules.pdf', file_data: PDF_URL } })),
    )
  })

  it('leaves a link to a provider that follows links', async () => {
    const { origin, requests, last } = await send('anthropic', (origin) =>
      fromUser({ type: 'image', image: `${origin}/cat.png` }),
    )
    assert.deepEqual(last().content.at(-1).source, { type: 'url', url: `${origin}/cat.png` })
    assert.ok(requests.every(({ url }) => url === '/v1/messages'))
  })

  it('downloads no link to this machine for a provider that does not, and says so', async () => {
    const { requests, logs } = await send('openai-compatible', (origin) =>
      fromUser({ type: 'image', image: `${origin}/cat.png` }),
    )
    assert.deepEqual(requests, [])
    assert.match(JSON.stringify(logs), /127\.0\.0\.1 is not allowed/)
  })

  it("sends the images and files in a tool's result", async () => {
    const call = { toolCallId: 'one', toolName: 'scan' }
    const value = [
      { type: 'image-data', data: IMAGE, mediaType: 'image/png' },
      { type: 'media', data: IMAGE, mediaType: 'image/png' },
      { type: 'image-url', url: IMAGE_URL },
      { type: 'media', data: PDF, mediaType: 'application/pdf' },
      { type: 'file-url', url: PDF_URL },
    ]
    const result = { type: 'tool-result', ...call, output: { type: 'content', value } }
    const { last } = await send('anthropic', () => [
      { role: 'assistant', content: [{ type: 'tool-call', ...call, input: {} }] },
      { role: 'tool', content: [result] },
    ])
    const image = { type: 'base64', media_type: 'image/png', data: IMAGE }
    const pdf = { type: 'base64', media_type: 'application/pdf', data: PDF }
    assert.deepEqual(
      last().content[0].content.map(({ source }) => source),
      [image, image, image, pdf, pdf],
    )
  })
})
