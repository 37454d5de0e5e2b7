import { realpath } from 'node:fs/promises'
import { join, relative, sep } from 'node:path'
import type { Agent } from '@agentdir/directory'

const indexes = new WeakMap<Agent['files'], Set<string>>()

/** Where one of an agent's files is on disk. Nothing for one that the snapshot does not list. */
export async function locateVisible(agent: Agent, path: string): Promise<string | undefined> {
  const visible = visiblePaths(agent)
  if (!visible.has(path)) return undefined
  // The file may have become a link to something hidden since the snapshot was taken.
  const location = await realpath(join(agent.path, path))
  return visible.has(relative(agent.path, location).replaceAll(sep, '/')) ? location : undefined
}

export function visiblePaths({ files }: Agent): ReadonlySet<string> {
  let index = indexes.get(files)
  if (!index) {
    index = new Set(files.map((file) => file.path))
    indexes.set(files, index)
  }
  return index
}
