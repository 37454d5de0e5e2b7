import { randomUUID } from 'node:crypto'
import { appendFileSync, mkdirSync, renameSync, writeFileSync } from 'node:fs'
import { mkdir, rename, rm, writeFile } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { hasCode } from './errors'

export const MIB = 1024 * 1024

/** Windows cannot hold these, or takes them for a drive, a device or another file. */
export const UNPORTABLE =
  /[<>:"|?*\\\p{Cc}]|[. ](\/|$)|(^|\/)(con|prn|aux|nul|(com|lpt)\d)(\.|\/|$)/iu

const PAUSES_MS = [10, 50, 200, 750]
const BLOCKING_PAUSES_MS = [10, 50]

/** Nothing if what is read does not exist, or if reading fails with one of the other `codes`. */
export async function unlessMissing<T>(
  reading: Promise<T>,
  ...codes: string[]
): Promise<T | undefined> {
  try {
    return await reading
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ELOOP', ...codes)) return undefined
    throw error
  }
}

/** Whether Windows refused because someone has the file open: a reader, a watch or a virus scanner. */
export function isHeldOpen(error: unknown): boolean {
  return process.platform === 'win32' && hasCode(error, 'EPERM', 'EACCES', 'EBUSY')
}

/** Renames, and gives whoever holds either file a second to let go. */
export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const pause of PAUSES_MS) {
    try {
      return await rename(from, to)
    } catch (error) {
      if (!isHeldOpen(error)) throw error
      await sleep(pause)
    }
  }
  await rename(from, to)
}

/** Lends a free path beside `target`, for a file that is to take its place, and leaves nothing there. */
export async function withDraftOf<T>(
  target: string,
  use: (draft: string) => Promise<T>,
): Promise<T> {
  const draft = join(dirname(target), `.${randomUUID()}`)
  try {
    return await use(draft)
  } finally {
    await rm(draft, { force: true })
  }
}

/** Writes a file and its folders. A reader finds the old content or the new, and never a part. */
export async function replaceFile(target: string, content: Uint8Array | string): Promise<void> {
  await mkdir(dirname(target), { recursive: true })
  await withDraftOf(target, async (draft) => {
    await writeFile(draft, content)
    await renameWhenFree(draft, target)
  })
}

/** Like `replaceFile`, for a caller that cannot await. It blocks the process, so it waits less. */
export function replaceFileSync(target: string, content: Uint8Array | string): void {
  // No other write can come between, so one name does, and crashes leave no pile of drafts.
  const draft = `${target}.tmp`
  mkdirSync(dirname(target), { recursive: true })
  writeFileSync(draft, content)
  for (const pause of BLOCKING_PAUSES_MS) {
    try {
      return renameSync(draft, target)
    } catch (error) {
      if (!isHeldOpen(error)) throw error
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause)
    }
  }
  renameSync(draft, target)
}

/** Adds to a file, and makes it and its folders if need be. */
export function appendSync(path: string, text: string): void {
  try {
    appendFileSync(path, text)
  } catch (error) {
    if (!hasCode(error, 'ENOENT')) throw error
    mkdirSync(dirname(path), { recursive: true })
    appendFileSync(path, text)
  }
}
