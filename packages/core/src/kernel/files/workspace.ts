import { readdir, rm, rmdir, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import type { AgentFile } from '@agentdir/directory'
import { replaceFile, unlessMissing, UNPORTABLE } from '@agentdir/kit'
import { KeyedLock } from '../util/keyed-lock'
import { ToolError } from '../util/tool-errors'
import { WORKSPACE_FOLDER } from './paths'

export const MAX_WORKSPACE_FILE_BYTES = 1024 * 1024
const MAX_TOTAL_BYTES = 20 * 1024 * 1024
const MAX_FILES = 500
const MAX_PATH_BYTES = 200

const locks = new KeyedLock()

/** The files that one agent keeps in one channel. Paths here start with `workspace/`. */
export class Workspace {
  constructor(private readonly folder: string) {}

  /** Where a path is on disk. Throws for one that a workspace cannot hold. */
  locate(path: string): string {
    if (!path.startsWith(WORKSPACE_FOLDER)) {
      throw new ToolError(`"${path}" is read-only; only files under ${WORKSPACE_FOLDER} can change`)
    }
    const names = path.slice(WORKSPACE_FOLDER.length).split('/')
    // On every system, so that a bot's data can move to Windows. Dot files are ours.
    const unsafe = names.find((name) => UNPORTABLE.test(name) || name.startsWith('.'))
    if (unsafe !== undefined) throw new ToolError(`"${unsafe}" cannot be a file name; pick another`)
    if (Buffer.byteLength(path) > MAX_PATH_BYTES) {
      throw new ToolError(`a path may have ${MAX_PATH_BYTES} bytes at most`)
    }
    return join(this.folder, ...names)
  }

  list(): Promise<AgentFile[]> {
    return locks.run(this.folder, () => walk(this.folder, WORKSPACE_FOLDER))
  }

  /** Stores what `produce` gives, or removes the file on `null`, with no other change between. */
  async change(path: string, produce: () => Promise<string | null>): Promise<void> {
    const target = this.locate(path)
    await locks.run(this.folder, async () => {
      const files = await walk(this.folder, WORKSPACE_FOLDER)
      const content = await produce()
      if (content !== null) {
        checkRoom(files, path, Buffer.byteLength(content))
        return replaceFile(target, content)
      }
      if (!files.some((file) => file.path === path)) throw new ToolError(`there is no "${path}"`)
      return this.remove(target)
    })
  }

  private async remove(target: string): Promise<void> {
    await rm(target)
    // Empty folders count against no quota, so they must not pile up.
    for (let folder = dirname(target); folder !== this.folder; folder = dirname(folder)) {
      if ((await readdir(folder)).length > 0) return
      await rmdir(folder)
    }
  }
}

async function walk(folder: string, prefix: string): Promise<AgentFile[]> {
  const entries = (await unlessMissing(readdir(folder, { withFileTypes: true }))) ?? []
  const found = entries.map(async (entry) => {
    const location = join(folder, entry.name)
    if (entry.isDirectory()) return walk(location, `${prefix}${entry.name}/`)
    if (!entry.isFile() || entry.name.startsWith('.')) return []
    return [{ path: prefix + entry.name, size: (await stat(location)).size }]
  })
  return (await Promise.all(found)).flat()
}

function checkRoom(files: AgentFile[], path: string, size: number): void {
  const others = files.filter((file) => file.path !== path)
  const clash = others.find(
    (file) => file.path.startsWith(`${path}/`) || path.startsWith(`${file.path}/`),
  )
  if (clash) throw new ToolError(`"${path}" cannot be a file while "${clash.path}" is one`)
  if (size > MAX_WORKSPACE_FILE_BYTES) {
    throw new ToolError(`a file may have ${MAX_WORKSPACE_FILE_BYTES} bytes; this has ${size}`)
  }
  const total = others.reduce((sum, file) => sum + file.size, size)
  if (others.length >= MAX_FILES || total > MAX_TOTAL_BYTES) {
    throw new ToolError(
      `the workspace is full: its quota is ${MAX_FILES} files and ${MAX_TOTAL_BYTES} bytes. ` +
        'Remove a file by writing null to it.',
    )
  }
}
