import { readdir, readFile, stat } from 'node:fs/promises'
import { join, posix } from 'node:path'
import {
  type Agent,
  type Diagnostic,
  type FolderFile,
  foldName,
  formatDiagnostic,
  LIMITS,
  loadDirectory,
} from '@agentdir/directory'
import { MIB, UNPORTABLE } from '@agentdir/kit'
import { isHidden } from '../editing/paths'
import { SharingError } from './messages'

export const MAX_BYTES = 64 * MIB

const OWNER_MAY_RUN = 0o100

/** What operating systems leave behind. Nobody misses it, so it is dropped without a word. */
const LITTER = /(^|\/)(__MACOSX|\.DS_Store|\._[^/]*|thumbs\.db|desktop\.ini)$/i

/** Files in memory, so that what was checked is what gets written. */
export interface Bundle {
  files: FolderFile[]
  leftOut: string[]
}

/** Decides on each entry of a folder or archive before its content is read. */
export class Intake {
  readonly leftOut = new Set<string>()
  private readonly seen = new Set<string>()
  private bytes = 0

  constructor(private readonly alsoPrivate?: RegExp) {}

  /** Whether the entry, or a folder above it, is not to be taken. */
  skips(path: string): boolean {
    let above = ''
    for (const part of path.split('/')) {
      above = posix.join(above, part)
      if (LITTER.test(above)) return true
      if (isHidden(part) || this.alsoPrivate?.test(above)) {
        this.leftOut.add(above)
        return true
      }
    }
    return false
  }

  /** Throws unless there is room for this file, and every system can hold it. */
  admit(path: string, size: number): void {
    if (UNPORTABLE.test(path)) throw new SharingError('bad-path', { path })
    const key = foldName(path)
    if (this.seen.has(key)) throw new SharingError('twice', { path })
    this.seen.add(key)
    this.bytes += size
    if (this.bytes > MAX_BYTES || this.seen.size > LIMITS.entries) throw tooLarge()
  }
}

export function tooLarge(): SharingError {
  return new SharingError('too-large', { mebibytes: MAX_BYTES / MIB, files: LIMITS.entries })
}

export function isExecutable(mode: number): boolean {
  return (mode & OWNER_MAY_RUN) !== 0
}

export async function readFolder(folder: string, alsoPrivate?: RegExp): Promise<Bundle> {
  const intake = new Intake(alsoPrivate)
  const files: FolderFile[] = []

  async function visit(parent: string): Promise<void> {
    for (const entry of await readdir(join(folder, parent), { withFileTypes: true })) {
      const path = posix.join(parent, entry.name)
      if (intake.skips(path)) continue
      if (entry.isDirectory()) await visit(path)
      else if (entry.isFile()) await take(path)
      else throw new SharingError('link', { path })
    }
  }

  async function take(path: string): Promise<void> {
    const { size, mode } = await stat(join(folder, path))
    intake.admit(path, size)
    files.push({ path, bytes: await readFile(join(folder, path)), executable: isExecutable(mode) })
  }

  await visit('')
  return { files, leftOut: [...intake.leftOut] }
}

/** Throws unless the folder loads without an error. Unlike `check`, it runs no builtin. */
export async function validate(
  folder: string,
  { needsSkill = false } = {},
): Promise<{ agent: Agent; warnings: readonly Diagnostic[] }> {
  const { agent, diagnostics } = await loadDirectory(folder)
  const hasErrors = diagnostics.some(({ severity }) => severity === 'error')
  // The loader skips a bad skill with only a warning.
  if (!agent || hasErrors || (needsSkill && agent.skills.length === 0)) {
    throw new SharingError('invalid', {}, (locale) =>
      diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, locale)),
    )
  }
  return { agent, warnings: diagnostics }
}
