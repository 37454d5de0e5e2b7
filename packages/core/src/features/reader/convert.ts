import { hasCode, head, messageOf } from '@agentdir/kit'
import {
  type Kind,
  MAX_TEXT_BYTES,
  type Read,
  type Reading,
  type Source,
  Unreadable,
} from './reading'

interface Format {
  read(source: Source): Read | Promise<Read>
}

/** A document loads the libraries of its own format alone. */
const FORMATS: Record<Exclude<Kind, 'old-office'>, () => Promise<Format>> = {
  pdf: () => import('./formats/pdf'),
  docx: () => import('./formats/docx'),
  xlsx: () => import('./formats/xlsx'),
  pptx: () => import('./formats/pptx'),
  csv: () => import('./formats/csv'),
  html: () => import('./formats/html'),
  json: () => import('./formats/json'),
}

/** Office's container before 2007. It also wraps a newer file that has a password. */
const COMPOUND_FILE = Buffer.from('d0cf11e0a1b11ae1', 'hex')
const ENCRYPTED = Buffer.from('EncryptedPackage', 'utf16le')
const MAX_DETAIL_CHARS = 160

export async function convert(source: Source): Promise<Reading> {
  const bytes = Buffer.from(source.bytes.buffer, source.bytes.byteOffset, source.bytes.length)
  if (bytes.subarray(0, COMPOUND_FILE.length).equals(COMPOUND_FILE)) {
    return { cause: bytes.includes(ENCRYPTED) ? 'password' : 'old-format' }
  }
  if (source.kind === 'old-office') return { cause: 'old-format' }

  const format = await FORMATS[source.kind]()
  try {
    const read = await format.read({ ...source, bytes })
    const text = read.text.replace(/\r\n?/g, '\n').trim()
    if (!text) return { cause: 'empty' }
    return Buffer.byteLength(text) > MAX_TEXT_BYTES ? { cause: 'too-long' } : { ...read, text }
  } catch (error) {
    if (error instanceof Unreadable) return { cause: error.reason }
    if (hasCode(error, 'ERR_STRING_TOO_LONG')) return { cause: 'too-long' }
    return { cause: 'damaged', detail: head(messageOf(error), MAX_DETAIL_CHARS) }
  }
}
