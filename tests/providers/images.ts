// Services that make pictures.
// - openai: platform.openai.com/docs/api-reference/images/create. gpt-image models answer in base64
//   with usage, and have no `response_format`.
// - gemini: ai.google.dev/gemini-api/docs/image-generation. A blocked picture is a candidate without
//   one, whose finishReason is IMAGE_SAFETY.
// - siliconflow: docs.siliconflow.cn/cn/api-reference/images/images-generations. `image_size` is
//   required, and the answer has links under `images`.
// - zhipu: docs.z.ai/api-reference/image/generate-image. It takes the five fields below, and answers
//   with links under `data`.
// The refusals' wording, and SiliconFlow's 451 and Zhipu's 1301 for moderation, are not from those pages.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { listen } from '../support/site'
import { PNG } from '../support/suite'

const KEY = 'sk-stand-in-key'
/** Every service's moderation refuses a prompt with this word. */
export const FORBIDDEN = 'forbidden'

const error = (status: number, message: string, code?: string) => [
  status,
  { error: { message, code } },
]
const unknownField = (body: object, known: string[]) => {
  const field = Object.keys(body).find((it) => !known.includes(it))
  return field && error(400, `Unknown parameter: '${field}'.`)
}

const SERVICES = {
  openai: {
    type: 'openai',
    model: 'gpt-image-1-mini',
    path: '/images/generations',
    check: (body) =>
      unknownField(body, ['model', 'prompt', 'n', 'size', 'quality', 'output_format']),
    refusal: error(
      400,
      'Your image request was rejected by the safety system.',
      'moderation_blocked',
    ),
    answer: ({ base64 }) => ({
      created: 1,
      data: [{ b64_json: base64 }],
      usage: { input_tokens: 10, output_tokens: 1056, total_tokens: 1066 },
    }),
  },
  gemini: {
    type: 'google',
    model: 'gemini-2.5-flash-image',
    path: '/models/gemini-2.5-flash-image:generateContent',
    check: (body) => unknownField(body, ['contents', 'generationConfig', 'safetySettings']),
    refusal: [200, { candidates: [{ finishReason: 'IMAGE_SAFETY' }] }],
    answer: ({ base64 }) => ({
      candidates: [
        {
          content: {
            role: 'model',
            parts: [{ inlineData: { mimeType: 'image/png', data: base64 } }],
          },
          finishReason: 'STOP',
        },
      ],
      usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 1290, totalTokenCount: 1300 },
    }),
  },
  siliconflow: {
    type: 'openai-compatible',
    model: 'Kwai-Kolors/Kolors',
    path: '/images/generations',
    check: (body) =>
      !body.image_size && [400, { code: 20015, message: 'image_size: Field required' }],
    refusal: [451, { code: 20021, message: 'It cannot be made.', data: null }],
    answer: ({ url }) => ({ images: [{ url }], timings: { inference: 1 }, seed: 1 }),
  },
  zhipu: {
    type: 'openai-compatible',
    model: 'cogview-4-250304',
    path: '/images/generations',
    check: (body) => unknownField(body, ['model', 'prompt', 'quality', 'size', 'user_id']),
    refusal: error(400, '系统检测到输入或生成内容可能包含不安全或敏感内容', '1301'),
    answer: ({ url }) => ({ created: 1, data: [{ url }] }),
  },
}

export const IMAGE_SERVICES = Object.keys(SERVICES) as (keyof typeof SERVICES)[]

export async function startImages(name: keyof typeof SERVICES) {
  const service = SERVICES[name]
  const state = {
    bodies: [],
    /** The headers of each request for a picture's link. */
    downloads: [],
    picture: Buffer.from(PNG, 'base64'),
    linkHost: '127.0.0.1',
    linkStatus: 200,
    /** Each answer waits for this. */
    delay: undefined as Promise<unknown> | undefined,
  }

  async function answer(request) {
    const { url, headers } = request
    if (url !== `/${name}/v1${service.path}`) return error(404, `Invalid URL (POST ${url})`)
    const key = headers[name === 'gemini' ? 'x-goog-api-key' : 'authorization']
    if (key !== (name === 'gemini' ? KEY : `Bearer ${KEY}`)) return error(401, 'Incorrect API key')
    const body = await json(request)
    state.bodies.push(body)
    await state.delay
    const link = `http://${state.linkHost}:${new URL(origin).port}/picture`
    const picture = { base64: state.picture.toString('base64'), url: link }
    const refusal = JSON.stringify(body).includes(FORBIDDEN) && service.refusal
    return service.check(body) || refusal || [200, service.answer(picture)]
  }

  const server = createServer(async (request, response) => {
    if (request.url === '/picture') {
      state.downloads.push(request.headers)
      response.writeHead(state.linkStatus, { 'content-type': 'application/octet-stream' })
      return response.end(state.picture)
    }
    const [status, body] = await answer(request)
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  const origin = `http://${await listen(server)}`
  const provider = { id: 'art', type: service.type, baseURL: `${origin}/${name}/v1`, apiKey: KEY }
  return { state, provider, origin, model: `art:${service.model}` }
}
