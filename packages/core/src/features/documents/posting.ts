import { type Element, h } from 'koishi'
import type { Channel } from '../../kernel/koishi/channel'
import { toImage } from '../../kernel/code/images'
import type { DocumentFile, DocumentKind, DocumentVersion } from './types'

/** Official QQ's adapter drops a file without a word. */
const PLATFORMS_WITHOUT_FILES = ['qq', 'qqguild']

/** Nothing for a kind that has no picture. */
export async function pictureOf(
  kind: DocumentKind,
  version: DocumentVersion,
  channel: Channel,
): Promise<Element[]> {
  if (!kind.picture) return []
  const { bytes, mediaType } = toImage(await kind.picture(version, channel))
  return [h.image(Buffer.from(bytes), mediaType)]
}

/** The element that the platform's adapter uploads as a file, if there is one. */
export function fileElement(platform: string, file: DocumentFile): Element | undefined {
  if (PLATFORMS_WITHOUT_FILES.includes(platform)) return undefined
  const { name, bytes, mediaType = 'application/octet-stream' } = file
  // Discord's adapter drops <file> too, but uploads a <video> as a plain attachment.
  const create = platform === 'discord' ? h.video : h.file
  // OneBot's adapter takes the name from `title`, and Discord's from `file`.
  return create(Buffer.from(bytes), mediaType, { title: name, file: name })
}
