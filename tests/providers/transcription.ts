// OpenAI's /audio/transcriptions, after openai/openai-node, src/resources/audio/transcriptions.ts:
// the file is flac, mp3, mp4, mpeg, mpga, m4a, ogg, wav or webm, of which this one has three, and
// `usage` is in tokens, in seconds or absent. The wording of the refusals is our own.
import { createServer } from 'node:http'
import { buffer } from 'node:stream/consumers'
import { listen } from '../support/site'

const KEY = 'sk-stand-in-key'
const MODEL = 'gpt-4o-mini-transcribe'
const HEADERS = { mp3: 'ID3', wav: 'RIFF0000WAVE', ogg: 'OggS', silk: '\x02#!SILK_V3' }
const TAKEN = ['mp3', 'wav', 'ogg']

/** A file of some format, in which the stand-in hears `words`. */
export const recording = (format: keyof typeof HEADERS, words: string) =>
  Buffer.from(HEADERS[format] + words)

export async function startTranscription() {
  const tokens = { type: 'tokens', input_tokens: 50_000, output_tokens: 10, total_tokens: 50_010 }
  const state = { heard: [] as string[], requests: 0, isDown: false, usage: tokens as object }
  const refusal = (status: number, message: string) => [status, { error: { message } }] as const

  async function answer(request) {
    const { url, headers } = request
    state.requests++
    if (url !== '/v1/audio/transcriptions') return refusal(404, `Invalid URL (POST ${url})`)
    if (headers.authorization !== `Bearer ${KEY}`) return refusal(401, 'Incorrect API key provided')
    if (state.isDown) return refusal(500, 'The server had an error')
    const form = await new Response(await buffer(request), { headers }).formData()
    if (form.get('model') !== MODEL) return refusal(404, 'The model does not exist')
    const file = form.get('file') as File
    const format = file.name.split('.').at(-1)
    const content = await file.text()
    if (!TAKEN.includes(format) || !content.startsWith(HEADERS[format])) {
      return refusal(400, 'Invalid file format.')
    }
    const text = content.slice(HEADERS[format].length)
    state.heard.push(text)
    return [200, { text, usage: state.usage }] as const
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request)
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  const baseURL = `http://${await listen(server)}/v1`
  const provider = { id: 'ears', baseURL, apiKey: KEY }
  return { state, provider, model: `ears:${MODEL}` }
}
