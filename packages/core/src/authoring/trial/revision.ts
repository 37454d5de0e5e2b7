import { createHash } from 'node:crypto'
import { stat } from 'node:fs/promises'
import { join } from 'node:path'
import { listTree } from '../editing/tree'

/** Changes when a file in the folder does. A load is no such sign: one save can cause two. */
export async function revisionOf(folder: string): Promise<string> {
  const hash = createHash('sha256')
  for (const { path, kind } of await listTree(folder)) {
    if (kind === 'folder') continue
    // It may have gone since it was listed, or be a link to nothing.
    const stats = await stat(join(folder, path)).catch(() => undefined)
    hash.update(JSON.stringify([path, stats?.size, stats?.mtimeMs]))
  }
  return hash.digest('hex')
}
