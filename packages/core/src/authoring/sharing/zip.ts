import { constants } from 'node:fs'
import { win32 } from 'node:path'
import { gzipSync } from 'node:zlib'
import type { FolderFile } from '@agentdir/directory'
import { decodeBytes, messageOf } from '@agentdir/kit'
import type { UnzipFileInfo, Zippable } from 'fflate'
import { fflate } from '../../kernel/util/libraries'
import { type Bundle, Intake, isExecutable } from './bundle'
import { SharingError } from './messages'

/** A zip keeps a Unix mode in the upper half of an entry's attributes. */
const MODE_SHIFT = 16
const MADE_ON_UNIX = 3
const LINK_MODE = 0o120000

/** How an entry of a zip's index begins, and how far in its CRC-32 is. */
const INDEX_ENTRY = 'PK\x01\x02'
const CHECKSUM_OFFSET = 16
/** A gzip stream ends with its content's CRC-32 and length. */
const GZIP_TRAILER_BYTES = 8

export function isZip(bytes: Buffer): boolean {
  return ['PK\x03\x04', 'PK\x05\x06'].includes(bytes.toString('latin1', 0, 4))
}

export function readZip(zip: Buffer): Bundle {
  const { unzipSync } = fflate()
  const intake = new Intake()
  const taken = new Map<string, Omit<FolderFile, 'bytes'>>()

  function filter({ name, attrs, size, originalSize }: UnzipFileInfo): boolean {
    const path = pathOf(name)
    if (!path || /[/\\]$/.test(name) || intake.skips(path)) return false
    const mode = attrs >>> MODE_SHIFT
    if ((mode & constants.S_IFMT) === LINK_MODE) throw new SharingError('link', { path })
    intake.admit(path, Math.max(size, originalSize))
    taken.set(name, { path, executable: isExecutable(mode) })
    return true
  }

  try {
    // For names that are not marked as UTF-8: macOS writes it all the same, Chinese Windows GBK.
    const contents = Object.entries(unzipSync(zip, { filter, filenameDecoder: decodeBytes }))
    const files = contents.flatMap(([name, bytes]) => {
      const file = taken.get(name)
      return file ? { ...file, bytes } : []
    })
    refuseDamaged(zip, files)
    return { files, leftOut: [...intake.leftOut] }
  } catch (error) {
    if (error instanceof SharingError) throw error
    throw new SharingError('bad-zip', { reason: messageOf(error) })
  }
}

/** A zip with one top folder, which carries the agent's name. */
export function writeZip(folder: string, files: FolderFile[]): Uint8Array {
  const entries: Zippable = {}
  for (const { path, bytes, executable } of files) {
    const mode = constants.S_IFREG | (executable ? 0o755 : 0o644)
    entries[`${folder}/${path}`] = [bytes, { os: MADE_ON_UNIX, attrs: (mode << MODE_SHIFT) >>> 0 }]
  }
  return fflate().zipSync(entries)
}

/** fflate neither checks nor gives checksums, and `zlib.crc32` is missing before Node 20.15. */
function refuseDamaged(zip: Buffer, files: FolderFile[]): void {
  const listed = new Set<number>()
  for (let at = zip.indexOf(INDEX_ENTRY); at >= 0; at = zip.indexOf(INDEX_ENTRY, at + 1)) {
    listed.add(zip.readUInt32LE(at + CHECKSUM_OFFSET))
  }
  for (const { path, bytes } of files) {
    const checksum = gzipSync(bytes, { level: 0 }).subarray(-GZIP_TRAILER_BYTES).readUInt32LE()
    if (!listed.has(checksum)) throw new SharingError('damaged', { path })
  }
}

function pathOf(name: string): string {
  const parts = name.split(/[/\\]/).filter((part) => part !== '' && part !== '.')
  const leaves = win32.parse(name).root !== '' || parts.includes('..')
  if (leaves) throw new SharingError('outside', { path: name })
  return parts.join('/').normalize()
}
