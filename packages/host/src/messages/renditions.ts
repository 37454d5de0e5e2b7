import { imageTypeOf, MIB } from '@agentdir/kit'
import { LRUCache } from 'lru-cache'
import pLimit from 'p-limit'
import type { Metadata, Sharp } from 'sharp'
import { bytesOf, digestOf, type Image } from './images'

/** A small file can claim any size, and decoding takes up to four bytes a pixel. */
const MAX_DECODED_PIXELS = 64_000_000
const MAX_DECODING_SECONDS = 10
const MAX_CACHED_BYTES = 32 * MIB
/** What an entry weighs that holds no image. */
const ENTRY_BYTES = 1024
const JPEG_QUALITY = 85

/** The forms in which an image is sent, from the most faithful to the most widely taken. */
export const FORMS = ['original', 'plain', 'small'] as const
export type Form = (typeof FORMS)[number]

const PLAIN_FORMATS = ['image/png', 'image/jpeg']

/**
 * The most that an image may have in each form, and the `side` that it is scaled to otherwise.
 * Anthropic takes 5 MB of base64, and 8000 pixels a side, or 2000 among many images.
 */
const LIMITS: Record<Form, { maxBytes: number; maxSide: number; side: number }> = {
  original: { maxBytes: 3.5 * MIB, maxSide: 8000, side: 2000 },
  plain: { maxBytes: 3.5 * MIB, maxSide: 2000, side: 2000 },
  small: { maxBytes: MIB / 2, maxSide: 1000, side: 1000 },
}

interface Rendition {
  /** Absent if the image has that form as it is, or cannot be read. */
  changed?: { type: 'image'; image: string; mediaType: string }
}

/** Drawing gives the same bytes each time, so a prompt cache outlasts this one. */
const renditions = new LRUCache<string, Rendition>({
  maxSize: MAX_CACHED_BYTES,
  sizeCalculation: ({ changed }) => ENTRY_BYTES + (changed?.image.length ?? 0),
})

/** The work is done on other threads. This bounds its memory, and leaves threads for files. */
const oneAtATime = pLimit(1)

/** The image's media type, if that is one which only some services take. */
export function unusualFormatOf(image: Image): string | undefined {
  const bytes = bytesOf(image)
  const format = bytes && imageTypeOf(bytes)
  return format && !PLAIN_FORMATS.includes(format) ? format : undefined
}

function fits(image: Image, bytes: Buffer, { width, height }: Metadata, form: Form): boolean {
  const { maxBytes, maxSide } = LIMITS[form]
  if (form !== 'original' && unusualFormatOf(image)) return false
  return bytes.length <= maxBytes && Math.max(width, height) <= maxSide
}

/** Of an animation, only the first frame is read. */
async function draw(source: Sharp, { format }: Metadata, form: Form): Promise<Buffer> {
  const { side, maxBytes } = LIMITS[form]
  const scaled = source
    .timeout({ seconds: MAX_DECODING_SECONDS })
    .autoOrient()
    .resize(side, side, { fit: 'inside', withoutEnlargement: true })
  // Drawings and screenshots stay sharp, and keep their transparency, if there is room.
  const png = format === 'jpeg' ? undefined : await scaled.clone().png().toBuffer()
  if (png && png.length <= maxBytes) return png
  return scaled.flatten({ background: 'white' }).jpeg({ quality: JPEG_QUALITY }).toBuffer()
}

async function render(image: Image, form: Form): Promise<Rendition> {
  const bytes = bytesOf(image)
  // The library reads more formats, such as SVG, which strangers' files have no business to reach.
  if (!bytes || !imageTypeOf(bytes)) return {}
  const { default: sharp } = await import('sharp')
  const source = sharp(bytes, { limitInputPixels: MAX_DECODED_PIXELS, failOn: 'error' })
  const metadata = await source.metadata()
  if (fits(image, bytes, metadata, form)) return {}
  const drawn = await oneAtATime(() => draw(source, metadata, form))
  const mediaType = imageTypeOf(drawn) ?? 'image/*'
  return { changed: { type: 'image', image: drawn.toString('base64'), mediaType } }
}

/** The image in a form. It is the same object if it has that form already, or cannot be redrawn. */
export async function inForm(
  image: Image,
  form: Form,
  onFailure: (error: unknown) => void,
): Promise<Image> {
  const key = `${form} ${digestOf(image)}`
  let rendition = renditions.get(key)
  if (!rendition) {
    rendition = await render(image, form).catch((error: unknown) => (onFailure(error), {}))
    renditions.set(key, rendition)
  }
  return rendition.changed ?? image
}
