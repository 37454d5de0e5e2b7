import { type Element, h } from 'koishi'
import { toImage } from '../../kernel/code/images'
import type { Channel } from '../../kernel/koishi/channel'
import { DocumentError } from './errors'
import type { DocumentFile, DocumentKind, DocumentVersion } from './types'

const KIND_NAME = /^[a-z][\w.-]{0,63}$/i

function textKind(ending: string, mediaType: string): DocumentKind {
  return { file: ({ name, content }) => ({ name: name + ending, bytes: content, mediaType }) }
}

/** What scripts and people can read and write without a plugin. */
const OWN_KINDS = {
  text: textKind('.txt', 'text/plain'),
  json: textKind('.json', 'application/json'),
}

export function isTextual(kind: string): boolean {
  return Object.hasOwn(OWN_KINDS, kind)
}

/** The kinds of documents that there are at present. */
export class DocumentKinds {
  private readonly kinds = new Map<string, DocumentKind>(Object.entries(OWN_KINDS))

  /** Returns the function that removes the kind again. Its documents stay. */
  add(name: string, kind: DocumentKind): () => void {
    if (typeof name !== 'string' || !KIND_NAME.test(name)) {
      throw new TypeError(`"${name}" cannot name a kind: use words and dots, like "my.map"`)
    }
    if (typeof kind?.file !== 'function') throw new TypeError(`the kind "${name}" needs file()`)
    if (this.kinds.has(name)) throw new Error(`there already is a kind of document "${name}"`)
    this.kinds.set(name, kind)
    return () => {
      if (this.kinds.get(name) === kind) this.kinds.delete(name)
    }
  }

  require(name: string): DocumentKind {
    const kind = this.kinds.get(name)
    if (kind) return kind
    throw new DocumentError('unknown-kind', { kind: name })
  }
}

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
