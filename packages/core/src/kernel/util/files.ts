import { randomUUID } from 'node:crypto'
import { cp, lstat, mkdir, rename, rm } from 'node:fs/promises'
import { dirname, isAbsolute, join, relative, sep } from 'node:path'
import { hasCode, isHeldOpen, renameWhenFree, unlessMissing } from '@agentdir/kit'

export async function exists(location: string): Promise<boolean> {
  return (await unlessMissing(lstat(location))) !== undefined
}

export function isInside(folder: string, location: string): boolean {
  const way = relative(folder, location)
  return way.split(sep)[0] !== '..' && !isAbsolute(way)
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

/** Like `move` within one folder, but `to` appears whole even if a crash comes during a copy. */
export async function renameFolder(from: string, to: string): Promise<void> {
  try {
    await rename(from, to)
  } catch (error) {
    if (!isHeldOpen(error)) throw error
    const draft = join(dirname(to), `.${randomUUID()}`)
    await copy(from, draft)
    await renameWhenFree(draft, to).finally(() => rm(draft, { recursive: true, force: true }))
    await rm(from, { recursive: true, maxRetries: 3 })
  }
}
