import { posix } from 'node:path'
import { unzipSync } from 'fflate'
import { parser } from 'sax'
import { MAX_MEMORY_BYTES, Unreadable } from '../reading'

/** An XML element, with the prefixes of its name and attributes dropped. */
export interface Tag {
  name: string
  attributes: Record<string, string>
  children: Tag[]
  text: string
}

export interface Link {
  /** Such as `worksheet`. */
  type: string
  path: string
}

const XML_PART = /\.(?:xml|rels)$/i
const MAX_UNPACKED_BYTES = MAX_MEMORY_BYTES / 4
const CHUNK_BYTES = 65_536

/** A DOCX, XLSX or PPTX file: a zip of XML parts that link to each other. */
export class OfficeFile {
  /** It throws if the parts would not fit into memory. */
  constructor(private readonly bytes: Uint8Array) {
    let unpacked = 0
    unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (XML_PART.test(name)) unpacked += originalSize
        return false
      },
    })
    if (unpacked > MAX_UNPACKED_BYTES) throw new Unreadable('too-heavy')
  }

  /** The path of the workbook or presentation. */
  get main(): string {
    const main = this.linked('', 'officeDocument')
    if (!main) throw new Error('it is a zip, but no Office file')
    return main
  }

  /** What a part links to, by the link's id. */
  links(part: string): Map<string, Link> {
    const folder = posix.dirname(part)
    const list = posix.join(folder, '_rels', `${posix.basename(part)}.rels`)
    const links = new Map<string, Link>()
    for (const { attributes } of this.tags(list, 'Relationship')) {
      const { Id = '', Type = '', Target = '' } = attributes
      const path = posix.join(Target.startsWith('/') ? '.' : folder, Target)
      links.set(Id, { type: posix.basename(Type), path })
    }
    return links
  }

  linked(part: string, type: string): string | undefined {
    return [...this.links(part).values()].find((link) => link.type === type)?.path
  }

  /** The outermost elements of these names, one by one: a whole sheet would be too large a tree. */
  *tags(part: string | undefined, ...names: string[]): Generator<Tag> {
    const filter = ({ name }: { name: string }): boolean =>
      name.toLowerCase() === part?.toLowerCase()
    const [bytes] = Object.values(unzipSync(this.bytes, { filter }))
    if (!bytes) return

    const open: Tag[] = []
    const done: Tag[] = []
    const xml = parser(true)
    xml.onerror = (error) => {
      throw error
    }
    xml.onopentag = (node) => {
      const name = unprefixed(node.name)
      if (open.length === 0 && !names.includes(name)) return
      const tag: Tag = { name, attributes: {}, children: [], text: '' }
      for (const [key, value] of Object.entries<string>(node.attributes as Tag['attributes'])) {
        // A slide has both an `id` and an `r:id`.
        tag.attributes[key.endsWith(':id') ? 'link' : unprefixed(key)] = value
      }
      open.at(-1)?.children.push(tag)
      open.push(tag)
    }
    xml.ontext = xml.oncdata = (text) => {
      const tag = open.at(-1)
      if (tag) tag.text += text
    }
    xml.onclosetag = () => {
      const tag = open.pop()
      if (tag && open.length === 0) done.push(tag)
    }

    const decoder = new TextDecoder()
    for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
      xml.write(decoder.decode(bytes.subarray(at, at + CHUNK_BYTES), { stream: true }))
      yield* done.splice(0)
    }
    xml.close()
  }
}

/** The outermost elements of these names below a tag, in order. */
export function within(tag: Tag, ...names: string[]): Tag[] {
  return tag.children.flatMap((child) =>
    names.includes(child.name) ? child : within(child, ...names),
  )
}

/** The text of a cell or a paragraph, without the reading aids of Japanese. */
export function wordsOf(tag: Tag): string {
  const parts = within(tag, 't', 'br', 'rPh')
  return parts.map(({ name, text }) => ({ t: text, br: '\n' })[name] ?? '').join('')
}

function unprefixed(name: string): string {
  return name.slice(name.indexOf(':') + 1)
}
