import { imageTypeOf, isRecord, MIB } from '@agentdir/kit'
import { ToolError } from '../util/tool-errors'

/** YesImBot reads no larger resource. */
export const MAX_IMAGE_BYTES = 5 * MIB
export const MAX_IMAGES = 8

export interface Image {
  bytes: Uint8Array
  mediaType: string
}

export function toImage(bytes: Uint8Array): Image {
  const mediaType = imageTypeOf(bytes)
  if (!mediaType) throw new ToolError('an image must be a PNG, JPEG, GIF or WebP')
  if (bytes.length > MAX_IMAGE_BYTES) {
    throw new ToolError(`an image may have ${MAX_IMAGE_BYTES} bytes; this has ${bytes.length}`)
  }
  return { bytes, mediaType }
}

/** Reads `{ base64 }`, the form in which code hands over an image. */
export function decodeImage(marker: unknown): Image {
  if (!isRecord(marker) || typeof marker.base64 !== 'string') {
    throw new ToolError('an image must have the form { base64: "…" }')
  }
  return toImage(Buffer.from(marker.base64.replace(/^data:[^,]*,/, ''), 'base64'))
}

/** A result as text, and apart from it the `__image` markers that it held at any depth. */
export function renderResult(value: unknown): { text: string; images: Image[] } {
  if (value === undefined) return { text: '(no return value)', images: [] }
  if (typeof value === 'string') return { text: value, images: [] }

  const images: Image[] = []
  const text = JSON.stringify(value, (key, item: unknown) => {
    if (key !== '__image' || item === null) return item
    if (images.push(decodeImage(item)) > MAX_IMAGES) {
      throw new ToolError(`a result may hold ${MAX_IMAGES} images at most`)
    }
    return undefined
  })
  return { text, images }
}
