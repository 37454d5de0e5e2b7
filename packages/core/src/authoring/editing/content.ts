import { createHash } from 'node:crypto'
import { access, constants, open, readFile, stat } from 'node:fs/promises'
import { decodeText } from '@agentdir/directory'
import { encodingOf, hasCode, MIB, renameWhenFree, unlessMissing, withDraftOf } from '@agentdir/kit'
import { refusal } from './messages'

const MAX_MEBIBYTES = 2
const MAX_BYTES = MAX_MEBIBYTES * MIB
const BYTE_ORDER_MARK = '\ufeff'

/** A file as it was at one moment. */
export type FileContent = { size: number; revision: string } & (
  TextContent | { kind: 'binary' | 'too-large' }
)

interface TextContent {
  kind: 'text'
  /** With `\n` for line ends, and without a byte order mark. */
  text: string
  /** False for GBK and UTF-16, which a save converts. */
  utf8: boolean
  /** Whether most lines end in CRLF, as all will after a save. */
  crlf: boolean
  bom: boolean
}

/** Nothing if there is no such file. */
export async function readContent(
  location: string,
  path: string,
): Promise<FileContent | undefined> {
  const info = await unlessMissing(stat(location))
  if (!info) return undefined
  if (!info.isFile()) throw refusal('not-a-file', { path })
  const { size, mtimeMs } = info
  if (size > MAX_BYTES) return { kind: 'too-large', size, revision: `${size}@${mtimeMs}` }
  return contentOf(await readFile(location))
}

export function revisionOf(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex')
}

/** Whether the editor would open these bytes. */
export function isEditable(bytes: Buffer): boolean {
  return bytes.length <= MAX_BYTES && decodeText(bytes) !== undefined
}

export function contentOf(bytes: Buffer): FileContent {
  const size = bytes.length
  const revision = revisionOf(bytes)
  const text = decodeText(bytes)
  if (text === undefined) return { kind: 'binary', size, revision }

  const utf8 = encodingOf(bytes) === 'UTF-8'
  const raw = bytes.toString().replaceAll('\0', '')
  const crlf = count(raw, /\r\n/g) > count(raw, /(?<!\r)\n/g)
  return { kind: 'text', size, revision, text, utf8, crlf, bom: raw.startsWith(BYTE_ORDER_MARK) }
}

/** UTF-8, with the line ends and the byte order mark of the version `before`. */
export function encode(path: string, text: unknown, before?: TextContent): Buffer {
  if (typeof text !== 'string') throw refusal('not-text', { path })
  const lines = before?.crlf ? text.replace(/\r?\n/g, '\r\n') : text
  const bytes = Buffer.from(before?.bom ? BYTE_ORDER_MARK + lines : lines)
  // Whatever is saved must open again.
  if (bytes.length > MAX_BYTES) throw refusal('too-large', { mebibytes: MAX_MEBIBYTES })
  if (text.includes('\0') || decodeText(bytes) === undefined) {
    throw refusal('not-text', { path })
  }
  return bytes
}

/**
 * Replaces a file by rename, so that neither a reader nor a crash meets half of it. `isStillWanted`
 * is asked at the last moment, after the slow part. Gives its answer.
 */
export async function overwrite(
  location: string,
  bytes: Buffer,
  isStillWanted: () => Promise<boolean>,
): Promise<boolean> {
  // A rename would pass over a file that its owner has made read-only.
  await access(location, constants.W_OK)
  const { mode, uid, gid } = await stat(location)
  return withDraftOf(location, async (draft) => {
    const file = await open(draft, 'wx', mode)
    try {
      await file.writeFile(bytes)
      // In Docker the bot is often root, and must not take the file from its owner on the host.
      if (process.getuid?.() === 0) await file.chown(uid, gid).catch(ignoreUnsupported)
      await file.chmod(mode).catch(ignoreUnsupported)
      await file.sync()
    } finally {
      await file.close()
    }
    if (!(await isStillWanted())) return false
    await renameWhenFree(draft, location)
    return true
  })
}

/** Shared folders and FAT have neither owners nor modes. */
function ignoreUnsupported(error: unknown): void {
  if (!hasCode(error, 'EPERM', 'ENOTSUP', 'ENOSYS', 'EINVAL')) throw error
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0
}
