import { randomUUID } from 'node:crypto'
import { readFile, realpath, writeFile } from 'node:fs/promises'
import { join, relative, sep } from 'node:path'
import type { Agent, Builtin, Diagnostic } from '@agentdir/directory'
import { hasCode } from '@agentdir/kit'

export interface DescribedBuiltin extends Builtin {
  /** The module's `summary` export; empty when it has none. */
  readonly summary: string
}

/** An agent that is ready to serve: its code is known to load. Never changed, only replaced. */
export interface Snapshot extends Agent {
  /** What its data is stored under. Unlike the name, it never changes. */
  readonly id: string
  readonly builtins: readonly DescribedBuiltin[]
  /** Tells one install from the next. Absent for a folder that `install` did not write. */
  readonly stamp?: string
}

export interface CheckResult {
  /** Absent when the folder cannot serve at all. */
  agent?: Snapshot
  diagnostics: Diagnostic[]
}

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

// Approvals are kept by an agent's id, in a database that the command line cannot reach. They
// also depend on this file, so that whatever is installed under an old name starts without any.
const STAMP_FILE = '.installed'
const FORMAT_VERSION = 1

export async function writeStamp(folder: string): Promise<void> {
  const stamp = { version: FORMAT_VERSION, id: randomUUID() }
  await writeFile(join(folder, STAMP_FILE), JSON.stringify(stamp))
}

/** Differs for each install. Nothing for a folder that was put there by hand. */
export async function readStamp(folder: string): Promise<string | undefined> {
  try {
    return (await readFile(join(folder, STAMP_FILE), 'utf8')).trim()
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'EISDIR')) return undefined
    throw error
  }
}
