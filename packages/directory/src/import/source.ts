import { load, YAMLException } from 'js-yaml'
import { decodeText } from '../text'
import { readCharx, zipIn } from './charx'
import { ImportError, type ImportNote, noteAbout } from './notes'

const PNG_SIGNATURE = '\x89PNG\r\n\x1a\n'
const ZIP_SIGNATURE = 'PK\x03\x04'
const OTHER_PICTURE = /^(\xff\xd8\xff|RIFF....WEBP|GIF8[79]a)/s
const SIGNATURE_BYTES = 12

/** A PNG chunk is its length, its type, its data and a checksum. All but the data are one word. */
const WORD_BYTES = 4
/** The better one first: in a version 3 card, `chara` is a reduced copy. */
const CARD_KEYWORDS = ['ccv3', 'chara']

/** Around what was copied from a chat. The first line break stays, and so do the line numbers. */
const CODE_FENCE = /^\s*```\w*(\n.*)\n```\s*$/s

interface Source {
  readonly data: unknown
  readonly dropped: readonly ImportNote[]
}

/** The data in a PNG, CHARX, JSON or YAML file. The content decides, since downloads get renamed. */
export function readSource(bytes: Uint8Array, file: string): Source {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  const start = buffer.toString('latin1', 0, SIGNATURE_BYTES)
  const params = { file }
  if (start.startsWith(PNG_SIGNATURE)) return readPng(buffer, file)
  const isZip = start.startsWith(ZIP_SIGNATURE)
  if (isZip || OTHER_PICTURE.test(start)) {
    const zip = zipIn(buffer)
    if (zip) return readArchive(zip, file, !isZip)
    const wasCard = isZip || buffer.includes('card.json')
    throw new ImportError({ code: wasCard ? 'error.damaged-card' : 'error.no-card', params })
  }

  const text = decodeText(bytes)
  if (text === undefined) throw new ImportError({ code: 'error.unknown', params })
  return { data: parse(text.replace(CODE_FENCE, '$1'), file), dropped: [] }
}

function parse(text: string, file: string): unknown {
  const isNamedYaml = /\.ya?ml$/i.test(file)
  const isJson = /\.json$/i.test(file) || (!isNamedYaml && /^\s*[{[]/.test(text))
  try {
    return isJson ? JSON.parse(text) : load(text)
  } catch (error) {
    if (!(error instanceof SyntaxError || error instanceof YAMLException)) throw error
    if (!isJson && !isNamedYaml) throw new ImportError({ code: 'error.unknown', params: { file } })
    const [reason = ''] = error.message.split('\n\n')
    const language = isJson ? 'JSON' : 'YAML'
    throw new ImportError({ code: 'error.syntax', params: { file, language, reason } })
  }
}

function readArchive(zip: Buffer, file: string, hasPicture: boolean): Source {
  const { card, others } = readCharx(zip, file)
  const dropped: ImportNote[] = hasPicture ? [{ code: 'picture' }] : []
  if (others > 0) dropped.push({ code: 'assets', params: { count: others } })
  return { data: parse(decodeText(card) ?? '', `${file}/card.json`), dropped }
}

function readPng(png: Buffer, file: string): Source {
  const { texts, isComplete } = readTextChunks(png)
  const damaged: string[] = []
  for (const keyword of CARD_KEYWORDS) {
    const encoded = texts.get(keyword)
    if (encoded === undefined) continue
    try {
      const data: unknown = JSON.parse(decodeText(Buffer.from(encoded, 'base64')) ?? '')
      return { data, dropped: [{ code: 'picture' }, ...noteAbout('damaged-chunk', damaged)] }
    } catch {
      damaged.push(keyword)
    }
  }
  const code = isComplete && damaged.length === 0 ? 'error.no-card' : 'error.damaged-card'
  throw new ImportError({ code, params: { file } })
}

/** Checksums go unread: the picture is of no use here, and a damaged card fails as JSON. */
function readTextChunks(png: Buffer): { texts: Map<string, string>; isComplete: boolean } {
  const texts = new Map<string, string>()
  for (let at = PNG_SIGNATURE.length; at + 2 * WORD_BYTES <= png.length;) {
    const start = at + 2 * WORD_BYTES
    const end = start + png.readUInt32BE(at)
    const type = png.toString('latin1', at + WORD_BYTES, start)
    if (type === 'IEND') return { texts, isComplete: true }
    if (type === 'tEXt') {
      const [keyword = '', text = ''] = png.toString('latin1', start, end).split('\0', 2)
      texts.set(keyword.toLowerCase(), text)
    }
    at = end + WORD_BYTES
  }
  return { texts, isComplete: false }
}
