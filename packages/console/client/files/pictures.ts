import type { FileContent } from 'koishi-plugin-agentdir'

/** A picture is fetched as soon as it is opened, which a larger one would make slow. */
const MAX_BYTES = 8 * 1024 * 1024

/** The media type, if this is a picture to show. */
export function pictureTypeOf(path: string, content?: FileContent): string | undefined {
  if (!content?.size || content.size > MAX_BYTES) return undefined
  const extension = /\.(png|jpe?g|gif|webp|avif|bmp|svg)$/i.exec(path)?.[1]?.toLowerCase()
  return extension && `image/${extension.replace('jpg', 'jpeg').replace('svg', 'svg+xml')}`
}
