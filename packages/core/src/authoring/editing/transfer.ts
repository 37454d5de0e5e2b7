import { readFile, stat } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { MIB, unlessMissing } from '@agentdir/kit'
import { exists } from '../../kernel/util/files'
import { fflate } from '../../kernel/util/libraries'
import { refusal } from './messages'
import { locate, locateContent } from './paths'
import { listTree } from './tree'

/** As much as a document may have. A transfer is held in memory. */
export const MAX_TRANSFER_BYTES = 32 * MIB

/** A file as it is, or a folder as a zip. */
export interface Download {
  name: string
  bytes: Uint8Array
}

export function checkTransferSize(path: string, size: number): void {
  if (size <= MAX_TRANSFER_BYTES) return
  throw refusal('too-large-to-send', { path, mebibytes: MAX_TRANSFER_BYTES / MIB })
}

/** `path` if it is free, or else the first that is of "name (2).ext", "name (3).ext" and so on. */
export async function numbered(folder: string, path: string): Promise<string> {
  const extension = posix.extname(path)
  const stem = path.slice(0, path.length - extension.length)
  let candidate = path
  for (let number = 2; await exists(await locate(folder, candidate)); number++) {
    candidate = `${stem} (${number})${extension}`
  }
  return candidate
}

export async function pack(folder: string, path: string): Promise<Download> {
  const name = posix.basename(path)
  const location = await locateContent(folder, path)
  const info = await stat(location)
  if (info.isFile()) {
    checkTransferSize(path, info.size)
    return { name, bytes: await readFile(location) }
  }
  if (!info.isDirectory()) throw refusal('not-a-file', { path })

  const entries: Record<string, Uint8Array> = {}
  let size = 0
  for (const entry of await listTree(location)) {
    if (entry.kind === 'folder') {
      entries[`${name}/${entry.path}/`] = new Uint8Array()
      continue
    }
    const inner = `${path}/${entry.path}`
    const file =
      entry.kind === 'link' ? await locateContent(folder, inner) : join(location, entry.path)
    const found = await unlessMissing(stat(file))
    if (!found?.isFile()) throw refusal('not-a-file', { path: inner })
    checkTransferSize(path, (size += found.size))
    entries[`${name}/${entry.path}`] = await readFile(file)
  }
  // Compressing would hold up every chat, and pictures and documents are compressed already.
  return { name: `${name}.zip`, bytes: fflate().zipSync(entries, { level: 0 }) }
}
