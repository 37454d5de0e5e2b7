import { imageTypeOf } from '@agentdir/kit'
import type {
  LanguageModelV3FilePart,
  LanguageModelV3Message,
  LanguageModelV3Prompt,
} from '@ai-sdk/provider'
import {
  convertToBase64,
  downloadBlob,
  type FilePart,
  type ImagePart,
  isUrlSupported,
  type ModelMessage,
  type ToolResultOutput,
} from '@ai-sdk/provider-utils'
import type { ChatModel } from './providers'

const ANY_IMAGE = 'image/*'
/** In base64, enough of an image to tell its format. */
const SIGNATURE_LENGTH = 16

/** What Google's documents say to send for a call that no Gemini model made. */
const NO_SIGNATURE = 'skip_thought_signature_validator'

type Part = Exclude<ModelMessage['content'], string>[number]
type ResultItem = Extract<ToolResultOutput, { type: 'content' }>['value'][number]

/** Downloads a link. Resolves to nothing if the provider follows it itself. */
type Download = (
  link: string,
  mediaType?: string,
) => Promise<{ data: Uint8Array; mediaType?: string } | undefined>

function downloadFor(model: ChatModel, abortSignal: AbortSignal): Download {
  return async (url, mediaType) => {
    const supportedUrls = await model.supportedUrls
    const mayPass = mediaType && !url.startsWith('data:')
    if (mayPass && isUrlSupported({ url, mediaType, supportedUrls })) return undefined
    const blob = await downloadBlob(url, { abortSignal })
    const data = new Uint8Array(await blob.arrayBuffer())
    return { data, mediaType: blob.type.split(';')[0] || undefined }
  }
}

function formatOf(image: Uint8Array | string): string | undefined {
  if (typeof image !== 'string') return imageTypeOf(image)
  return imageTypeOf(Buffer.from(image.slice(0, SIGNATURE_LENGTH), 'base64'))
}

/** Providers know an image only as a file: bytes, base64 or a link that they follow. */
async function convertFile(
  part: ImagePart | FilePart,
  download: Download,
): Promise<LanguageModelV3FilePart> {
  const isImage = part.type === 'image'
  const source = isImage ? part.image : part.data
  const filename = isImage ? undefined : part.filename
  const { mediaType: label, providerOptions } = part
  const file = { type: 'file', mediaType: label ?? ANY_IMAGE, filename, providerOptions } as const

  function holding(data: Uint8Array | string, served?: string): LanguageModelV3FilePart {
    const format = isImage ? formatOf(data) : undefined
    return { ...file, data, mediaType: format ?? label ?? served ?? ANY_IMAGE }
  }

  if (source instanceof ArrayBuffer) return holding(new Uint8Array(source))
  if (source instanceof Uint8Array) return holding(source)
  const link = String(source)
  if (!URL.canParse(link)) return holding(link)
  const downloaded = await download(link, file.mediaType)
  if (downloaded) return holding(downloaded.data, downloaded.mediaType)
  return { ...file, data: new URL(link), originalUrl: link }
}

async function convertResultItem(item: ResultItem, download: Download): Promise<ResultItem> {
  // The form of AI SDK 5.
  if (item.type === 'media') {
    return { ...item, type: item.mediaType.startsWith('image/') ? 'image-data' : 'file-data' }
  }
  if (item.type !== 'image-url' && item.type !== 'file-url') return item
  const isImage = item.type === 'image-url'
  const downloaded = await download(item.url, isImage ? ANY_IMAGE : item.mediaType)
  if (!downloaded) return item
  return {
    type: isImage ? 'image-data' : 'file-data',
    data: convertToBase64(downloaded.data),
    mediaType: downloaded.mediaType ?? (isImage ? ANY_IMAGE : 'application/octet-stream'),
    providerOptions: item.providerOptions,
  }
}

async function convertPart(part: Part, download: Download): Promise<object> {
  if (part.type === 'image' || part.type === 'file') return convertFile(part, download)
  if (part.type !== 'tool-result' || part.output.type !== 'content') return part
  const items = part.output.value.map((item) => convertResultItem(item, download))
  return { ...part, output: { ...part.output, value: await Promise.all(items) } }
}

/** Providers refuse an empty text, unless it carries a signature of theirs. */
function isForProvider(part: Part): boolean {
  if (part.type === 'text') return part.text !== '' || part.providerOptions !== undefined
  return part.type !== 'tool-approval-request'
}

async function convertMessage(message: ModelMessage, download: Download): Promise<object> {
  if (message.role === 'system') return message
  const { content } = message
  if (typeof content === 'string') return { ...message, content: [{ type: 'text', text: content }] }
  const parts = content.filter(isForProvider).map((part) => convertPart(part, download))
  return { ...message, content: await Promise.all(parts) }
}

/** The SDK may write a provider's id in camel case. */
function plainId(id: string): string {
  return id.replace(/[\s_-]/g, '').toLowerCase()
}

/**
 * Gemini refuses a history whose tool calls lack their thought signatures. The SDK for compatible
 * servers files each under the provider's id, but sends only what is filed under "google".
 */
function withSignatures(message: ModelMessage, { provider, modelId }: ChatModel): ModelMessage {
  if (!provider.endsWith('.chat')) return message
  if (message.role !== 'assistant' || typeof message.content === 'string') return message
  const id = plainId(provider.slice(0, provider.indexOf('.')))
  // Of calls that were made together, only the first is signed.
  const first = message.content.find(({ type }) => type === 'tool-call')
  const content = message.content.map((part) => {
    if (part.type !== 'tool-call') return part
    const needsOne = part === first && /gemini/i.test(modelId)
    const own = Object.entries(part.providerOptions ?? {}).find(([key]) => plainId(key) === id)
    const thoughtSignature = own?.[1].thoughtSignature ?? (needsOne ? NO_SIGNATURE : undefined)
    return { ...part, providerOptions: { ...part.providerOptions, google: { thoughtSignature } } }
  })
  return { ...message, content }
}

/** Puts messages, as `repair` leaves them, into the form that providers take. */
export async function promptFor(
  { model, system, messages }: { model: ChatModel; system: string; messages: ModelMessage[] },
  abortSignal: AbortSignal,
): Promise<LanguageModelV3Prompt> {
  const download = downloadFor(model, abortSignal)
  const converted = await Promise.all(
    messages.map((message) => convertMessage(withSignatures(message, model), download)),
  )
  return [{ role: 'system', content: system }, ...(converted as LanguageModelV3Message[])]
}
