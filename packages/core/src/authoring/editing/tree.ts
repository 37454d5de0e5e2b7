import { cp, lstat, mkdir, readdir, rename, rm } from 'node:fs/promises'
import { dirname, join, posix } from 'node:path'
import { LIMITS } from '@agentdir/directory'
import { hasCode, isHeldOpen } from '@agentdir/kit'
import { exists } from '../../kernel/util/files'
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

/** Moves an entry to a place that is free, also on another device. */
export async function move(from: string, to: string): Promise<void> {
  await mkdir(dirname(to), { recursive: true })
  try {
    await rename(from, to)
  } catch (error) {
    // Windows does not rename a folder while one inside it is watched, as every agent's are.
    if (!(isHeldOpen(error) || hasCode(error, 'EXDEV')) || (await exists(to))) throw error
    await copy(from, to)
    await rm(from, { recursive: true, maxRetries: 3 })
  }
}

/** Copies all or nothing, to a place that is free. */
export async function copy(from: string, to: string): Promise<void> {
  try {
    await cp(from, to, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true })
  } catch (error) {
    await rm(to, { recursive: true, force: true })
    throw error
  }
}
