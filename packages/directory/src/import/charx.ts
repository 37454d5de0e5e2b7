import { createRequire } from 'node:module'
import { posix } from 'node:path'
import type * as Fflate from 'fflate'
import { INSTRUCTIONS_NAMES } from '../instructions'
import { formatSize, LIMITS } from '../limits'
import { SKILL_MANIFEST } from '../skills/discover'
import { ImportError } from './notes'

/** At the top, or in the one folder that packing it again by hand adds. */
const CARD = /^([^/\\]+[/\\])?card\.json$/i

/** A zip ends with a record that gives the size and the place of its index. */
const END_RECORD = 'PK\x05\x06'
const END_RECORD_BYTES = 22
const INDEX_SIZE_OFFSET = 12
const INDEX_PLACE_OFFSET = 16

/** The zip that the bytes end with. RisuAI puts a picture in front of it. */
export function zipIn(bytes: Buffer): Buffer | undefined {
  const end = bytes.lastIndexOf(END_RECORD, -END_RECORD_BYTES, 'latin1')
  if (end < 0) return undefined
  const index = end - bytes.readUInt32LE(end + INDEX_SIZE_OFFSET)
  if (index < 0) return undefined
  return bytes.subarray(Math.max(0, index - bytes.readUInt32LE(end + INDEX_PLACE_OFFSET)))
}

/** Whether a zip is a card, and no agent or skill that happens to hold one. */
export function isCharx(zip: Buffer): boolean {
  try {
    const paths = listZip(zip).map(({ name }) => name)
    const names = paths.map((path) => posix.basename(path.replaceAll('\\', '/')).toLowerCase())
    const isOurs = names.some((it) => INSTRUCTIONS_NAMES.includes(it) || SKILL_MANIFEST.test(it))
    return !isOurs && paths.some((path) => CARD.test(path))
  } catch {
    return false
  }
}

/** The bytes of a CHARX's card. Its other files are counted, and never unpacked. */
export function readCharx(zip: Buffer, file: string): { card: Uint8Array; others: number } {
  try {
    const files = listZip(zip)
    const [found] = files
      .filter(({ name }) => CARD.test(name))
      .sort((a, b) => a.name.length - b.name.length)
    if (!found) throw new ImportError({ code: 'error.archive', params: { file } })
    if (Math.max(found.size, found.originalSize) > LIMITS.cardBytes) {
      const params = { file, limit: formatSize(LIMITS.cardBytes) }
      throw new ImportError({ code: 'error.card-too-large', params })
    }
    // By its place, since a zip can list one name many times.
    let place = 0
    const wanted = files.indexOf(found)
    const [card = new Uint8Array()] = Object.values(unzip(zip, () => place++ === wanted))
    return { card, others: files.filter(({ name }) => !name.endsWith('/')).length - 1 }
  } catch (error) {
    if (error instanceof ImportError) throw error
    throw new ImportError({ code: 'error.damaged-card', params: { file } })
  }
}

function listZip(zip: Buffer): Fflate.UnzipFileInfo[] {
  const files: Fflate.UnzipFileInfo[] = []
  unzip(zip, (file) => {
    if (files.push(file) > LIMITS.entries) throw new RangeError('too many entries')
    return false
  })
  return files
}

function unzip(zip: Buffer, filter: Fflate.UnzipFileFilter): Fflate.Unzipped {
  return (createRequire(__filename)('fflate') as typeof Fflate).unzipSync(zip, { filter })
}
