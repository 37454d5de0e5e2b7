import { cp, lstat, readdir, rm, rmdir } from 'node:fs/promises'
import { basename, join } from 'node:path'
import { hasCode, isHeldOpen, renameWhenFree, unlessMissing } from '@agentdir/kit'

/** A disk that is mounted has one of its own, which only root may read. */
export const LOST_AND_FOUND = 'lost+found'

/**
 * Moves a file or a folder, wholly or not at all. A mount point, such as `agents/` under Docker,
 * can be neither renamed nor replaced: it stays, and what it holds is copied out or in.
 */
export async function move(from: string, to: string): Promise<void> {
  try {
    await renameWhenFree(from, to)
  } catch (error) {
    const isMounted = hasCode(error, 'EBUSY', 'EXDEV') && !isHeldOpen(error)
    if (!isMounted || !(await lstat(from)).isDirectory()) throw error
    await moveByCopy(from, to)
  }
}

async function moveByCopy(from: string, to: string): Promise<void> {
  try {
    await copyMissing(from, to)
    await remove(from)
  } catch (error) {
    await unlessMissing(copyMissing(to, from))
    await unlessMissing(remove(to))
    throw error
  }
}

function copyMissing(from: string, to: string): Promise<void> {
  return cp(from, to, {
    recursive: true,
    force: false,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    filter: (path) => basename(path) !== LOST_AND_FOUND,
  })
}

/** Empties a folder, and deletes it unless it is a mount point. */
async function remove(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    if (name !== LOST_AND_FOUND) await rm(join(folder, name), { recursive: true })
  }
  await unlessMissing(rmdir(folder), 'EBUSY')
}
