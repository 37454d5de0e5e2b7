import type { Usage } from '@agentdir/host-api'
import type { ImageModelV3 } from '@ai-sdk/provider'
import { failureIn } from './failure'
import { jsonIn } from './json-answer'

/** What a service answers to a request for a picture. */
export interface Drawn {
  /** A link to the picture, or the picture as a `base64://` or `data:` address. */
  source?: string
  usage?: Usage
  /** Whether the service's moderation is why there is no picture. */
  isBlocked?: boolean
}

interface Entry {
  url?: string | null
  b64_json?: string | null
}

/** SiliconFlow has `images` where others have `data`. `content_filter` is Zhipu's. */
interface Answer {
  data?: Entry[]
  images?: Entry[]
  content_filter?: unknown[]
  usage?: { input_tokens?: number; output_tokens?: number }
}

function usageOf(inputTokens = 0, outputTokens = 0): Usage | undefined {
  return inputTokens + outputTokens > 0 ? { inputTokens, outputTokens } : undefined
}

const inline = (base64: string): string =>
  base64.startsWith('data:') ? base64 : `base64://${base64}`

/** Size and quality are left to the service, or to the model's `body`. */
export async function drawWithSdk(
  model: ImageModelV3,
  prompt: string,
  abortSignal: AbortSignal,
): Promise<Drawn> {
  const unset = { size: undefined, aspectRatio: undefined, seed: undefined }
  const result = await model.doGenerate({
    ...unset,
    files: undefined,
    mask: undefined,
    providerOptions: {},
    n: 1,
    prompt,
    abortSignal,
  })
  const [image] = result.images
  return {
    source:
      image && inline(typeof image === 'string' ? image : Buffer.from(image).toString('base64')),
    usage: usageOf(result.usage?.inputTokens, result.usage?.outputTokens),
    // Google has many ways to decline, and all of them are an answer without a picture.
    isBlocked: !image,
  }
}

/**
 * The SDK's own call insists on `response_format`, which several of these services lack or refuse,
 * and it follows a link with the provider's headers and with no limit of size.
 */
export async function drawCompatible(
  { baseURL, apiKey, fetch }: { baseURL: string; apiKey: string; fetch: typeof globalThis.fetch },
  model: string,
  prompt: string,
  signal: AbortSignal,
): Promise<Drawn> {
  const url = `${baseURL}/images/generations`
  // Only SiliconFlow has this field, and requires it.
  const request = {
    model,
    prompt,
    ...(/siliconflow/i.test(baseURL) && { image_size: '1024x1024' }),
  }
  const headers = {
    'content-type': 'application/json',
    ...(apiKey && { authorization: `Bearer ${apiKey}` }),
  }
  const response = await fetch(url, {
    method: 'POST',
    headers,
    body: JSON.stringify(request),
    signal,
  })
  const { json, text } = await jsonIn<Answer>(response, url, request)
  const { b64_json, url: link } = json.data?.[0] ?? json.images?.[0] ?? {}
  const source = b64_json ? inline(b64_json) : link
  if (source) return { source, usage: usageOf(json.usage?.input_tokens, json.usage?.output_tokens) }
  if (json.content_filter?.length) return { isBlocked: true }
  throw failureIn(text, url)
}
