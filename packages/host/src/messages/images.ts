import { createHash } from 'node:crypto'
import type { FilePart, ImagePart, ModelMessage, ToolResultPart } from '@ai-sdk/provider-utils'

export type Image = ImagePart | FilePart

/** Gives the text or image that is to stand for an image, or nothing to leave it be. */
type Replacer = (image: Image) => string | Image | undefined

const DATA_URL = /^data:[^,]*;base64,/

/** Any part of a message, or of a tool's result. */
export interface Part {
  type: string
  text?: string
  input?: unknown
  mediaType?: string
  data?: unknown
  url?: string
  output?: ToolResultPart['output']
}

/** The SDK has several forms for an image, and yet others inside a tool's result. */
export function asImage(part: Part): Image | undefined {
  const { type, mediaType, data, url } = part
  if (type === 'image') return part as ImagePart
  if (!type.startsWith('image-') && !mediaType?.startsWith('image/')) return undefined
  return { type: 'image', image: (data ?? url ?? '') as ImagePart['image'], mediaType }
}

function dataOf(image: Image): ImagePart['image'] {
  return image.type === 'image' ? image.image : image.data
}

/** Nothing for an image that is a link. */
export function bytesOf(image: Image): Buffer | undefined {
  const data = dataOf(image)
  if (typeof data !== 'string' && !(data instanceof URL)) return Buffer.from(new Uint8Array(data))
  const base64 = String(data).replace(DATA_URL, '')
  return base64.includes(':') ? undefined : Buffer.from(base64, 'base64')
}

/** A request asks for each several times, and an image may have megabytes. */
const digests = new WeakMap<Image, string>()

export function digestOf(image: Image): string {
  const known = digests.get(image)
  if (known) return known
  const data = dataOf(image)
  const isText = typeof data === 'string' || data instanceof URL
  const digest = createHash('sha256')
    .update(isText ? String(data) : new Uint8Array(data))
    .digest('base64')
  digests.set(image, digest)
  return digest
}

function replaceIn(parts: Part[], replace: Replacer, isResult = false): Part[] {
  return parts.map((part) => {
    if (part.output?.type === 'content') {
      const value = replaceIn(part.output.value, replace, true)
      return { ...part, output: { ...part.output, value } } as Part
    }
    const image = asImage(part)
    const other = image && replace(image)
    if (other === undefined) return part
    if (typeof other === 'string') return { type: 'text', text: other }
    return isResult
      ? { type: 'image-data', data: dataOf(other), mediaType: other.mediaType }
      : other
  })
}

/** Servers for text-only models may refuse a list of parts, whatever is in it. */
export function joinedIfText(message: ModelMessage, content: Part[]): ModelMessage {
  if (message.role !== 'user' || content.some(({ type }) => type !== 'text')) {
    return { ...message, content } as ModelMessage
  }
  return { ...message, content: content.map(({ text }) => text).join('\n') }
}

/** Visits every image of a request, whether a member, a tool or a plugin put it there. */
export function replaceImages(messages: ModelMessage[], replace: Replacer): ModelMessage[] {
  return messages.map((message) =>
    typeof message.content === 'string'
      ? message
      : joinedIfText(message, replaceIn(message.content, replace)),
  )
}

export function imagesIn(messages: ModelMessage[]): Image[] {
  const images: Image[] = []
  replaceImages(messages, (image) => void images.push(image))
  return images
}
