import { randomUUID } from 'node:crypto'
import { rename, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { hasCode } from './errors'

const PAUSES_MS = [10, 50, 200, 750]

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
