import { lstat, readdir } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { LIMITS } from '@agentdir/directory'
import { hasCode } from '@agentdir/kit'
import { isHidden } from './paths'

const byName = new Intl.Collator('en', { numeric: true })

/** A name in an agent's folder. */
export interface FileEntry {
  /** Within the folder, with `/`. */
  path: string
  kind: 'file' | 'folder' | 'link'
}

/** Files come before folders, which puts the instructions at the top. Links are not followed. */
export async function listTree(folder: string): Promise<FileEntry[]> {
  const entries: FileEntry[] = []

  async function visit(parent: string): Promise<void> {
    const reading = readdir(join(folder, parent), { withFileTypes: true })
    const children = await reading.catch((error: unknown) => {
      // The agent's diagnostics name a folder that cannot be read. The rest can still be edited.
      if (parent && hasCode(error, 'ENOENT', 'EACCES', 'EPERM')) return []
      throw error
    })
    children.sort(
      (a, b) => Number(a.isDirectory()) - Number(b.isDirectory()) || byName.compare(a.name, b.name),
    )
    for (const child of children) {
      if (isHidden(child.name) || entries.length >= LIMITS.entries) continue
      const path = posix.join(parent, child.name)
      const kind = child.isDirectory() ? 'folder' : child.isSymbolicLink() ? 'link' : 'file'
      entries.push({ path, kind })
      if (kind === 'folder') await visit(path)
    }
  }

  await visit('')
  return entries
}

/** The bytes of a file, or of all that a folder holds. */
export async function sizeOf(location: string): Promise<number> {
  const info = await lstat(location)
  if (!info.isDirectory()) return info.size
  let total = 0
  for (const name of await readdir(location)) total += await sizeOf(join(location, name))
  return total
}
