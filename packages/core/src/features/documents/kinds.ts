import { DocumentError } from './errors'
import type { DocumentKind } from './types'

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
