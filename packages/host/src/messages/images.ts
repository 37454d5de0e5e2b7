import { createHash } from 'node:crypto'
import type {
  FilePart,
  ImagePart,
  ModelMessage,
  TextPart,
  ToolResultPart,
} from '@ai-sdk/provider-utils'

export type Image = ImagePart | FilePart

/** Gives the text that is to stand for an image, or nothing to leave the image be. */
type Replacer = (image: Image) => string | undefined

/** Any part of a message, or of a tool's result. */
interface Part {
  type: string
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

export function digestOf(image: Image): string {
  const data = image.type === 'image' ? image.image : image.data
  const isText = typeof data === 'string' || data instanceof URL
  return createHash('sha256')
    .update(isText ? String(data) : new Uint8Array(data))
    .digest('base64')
}

function replaceIn(parts: Part[], replace: Replacer): (Part | TextPart)[] {
  return parts.map((part) => {
    if (part.output?.type === 'content') {
      const value = replaceIn(part.output.value, replace)
      return { ...part, output: { ...part.output, value } } as Part
    }
    const image = asImage(part)
    const text = image && replace(image)
    return text === undefined ? part : { type: 'text', text }
  })
}

/** Visits every image of a request, whether a member, a tool or a plugin put it there. */
export function replaceImages(messages: ModelMessage[], replace: Replacer): ModelMessage[] {
  return messages.map((message) => {
    if (typeof message.content === 'string') return message
    const content = replaceIn(message.content, replace)
    if (message.role !== 'user' || content.some(({ type }) => type !== 'text')) {
      return { ...message, content } as ModelMessage
    }
    // Servers for text-only models may refuse a list of parts, whatever is in it.
    return { ...message, content: content.map((part) => (part as TextPart).text).join('\n') }
  })
}

export function imagesIn(messages: ModelMessage[]): Image[] {
  const images: Image[] = []
  replaceImages(messages, (image) => void images.push(image))
  return images
}
