// Embedding services, with the limits and refusals that their users have reported:
// - DashScope: github.com/jjyaoao/HelloAgents/issues/27
// - Gemini: github.com/geldata/gel/issues/9032
// - Ollama: github.com/ollama/ollama/issues/14186, github.com/nano-step/nano-brain/issues/208
// Those of Zhipu (code 1214) and SiliconFlow (code 20042) have no source that can be named: they are
// quoted in users' code and notes, and were not checked against the services or their manuals.
// A Chinese character counts as one token here. The refusal of an unknown field is in our own words.
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { listen } from '../support/site'

const KEY = 'sk-stand-in-key'
const FIELDS = ['model', 'input', 'encoding_format', 'dimensions', 'requests', 'content']
/** It knows no language. Texts are alike if they have words from the same line of this table. */
const TOPICS = [/linux|ubuntu/i, /refund|money back|退款/i, /password/i, /backup/i, /price/i]

type Reply = readonly [status: number, body: object]
const refusal = (status: number, message: string, more = {}): Reply => [
  status,
  { error: { message, ...more } },
]
const tokensIn = (text: string) => Math.ceil(text.replace(/[\u4e00-\u9fff]/g, '1234').length / 4)
const exceeds = (texts: string[], tokens: number) => texts.some((text) => tokensIn(text) > tokens)

export const EMBEDDING_SERVICES = {
  openai: () => undefined,
  dashscope(texts: string[]) {
    const message = 'Value error, batch size is invalid, it should not be larger than 10.'
    if (texts.length > 10) return refusal(400, message, { code: 'InvalidParameter' })
  },
  zhipu(texts: string[]) {
    if (texts.length > 64) return refusal(400, 'input数组最大不得超过64条', { code: '1214' })
  },
  siliconflow(texts: string[]): Reply | undefined {
    const tooLarge = (message: string) => [413, { code: 20042, message }] as const
    if (texts.length > 64) {
      return tooLarge(`input batch size ${texts.length} > maximum allowed batch size 64`)
    }
    if (exceeds(texts, 511)) return tooLarge('input must have less than 512 tokens')
  },
  gemini(texts: string[]) {
    const message = '* BatchEmbedContentsRequest.requests: at most 100 requests can be in one batch'
    if (texts.length > 100) return refusal(400, message, { code: 400, status: 'INVALID_ARGUMENT' })
  },
  ollama(texts: string[]) {
    if (exceeds(texts, 256)) return refusal(400, 'the input length exceeds the context length')
  },
}

/** The last dimension makes all texts somewhat alike, as real models do. */
export function vectorOf(text: string): number[] {
  const topics = TOPICS.map((topic) => Number(topic.test(text)))
  return [...topics, Number(!topics.includes(1)) / 10, 0.5]
}

export async function startEmbeddings(service: keyof typeof EMBEDDING_SERVICES = 'dashscope') {
  const state = {
    /** The texts of each request that was answered. */
    batches: [] as string[][],
    requests: 0,
    /** Goes before the service's own rules. */
    fault: undefined as ((texts: string[]) => Reply | Promise<Reply> | undefined) | undefined,
    vectorOf,
  }
  const isGoogle = service === 'gemini'

  async function answer(request): Promise<Reply> {
    const { url, headers } = request
    const body = JSON.parse(await text(request))
    state.requests++
    const path = isGoogle ? /\/models\/embedder:(batchEmbedContents|embedContent)$/ : /embeddings$/
    if (!path.test(url)) return refusal(404, `Invalid URL (POST ${url})`)
    const key = isGoogle ? headers['x-goog-api-key'] : headers.authorization?.slice(7)
    if (key !== KEY) return refusal(401, 'Incorrect API key provided')
    const unknown = Object.keys(body).find((field) => !FIELDS.includes(field))
    if (unknown) return refusal(400, `Unknown name "${unknown}"`)
    const texts: string[] =
      body.input ?? (body.requests ?? [body]).map(({ content }) => content.parts[0].text)
    const refused = (await state.fault?.(texts)) ?? EMBEDDING_SERVICES[service](texts)
    if (refused) return refused
    state.batches.push(texts)
    const vectors = texts.map((text) => state.vectorOf(text))
    if (body.requests) return [200, { embeddings: vectors.map((values) => ({ values })) }]
    if (isGoogle) return [200, { embedding: { values: vectors[0] } }]
    const usage = { prompt_tokens: texts.length * 100 }
    return [200, { data: vectors.map((embedding, index) => ({ index, embedding })), usage }]
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await answer(request)
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  const baseURL = `http://${await listen(server)}/v1`
  const type = { gemini: 'google', openai: 'openai' }[service as string] ?? 'openai-compatible'
  const provider = { id: 'vec', type, baseURL, apiKey: KEY, body: { enable_thinking: false } }
  return { state, provider, model: 'vec:embedder' }
}
