import type { Dirent } from 'node:fs'
import { opendir, stat } from 'node:fs/promises'
import { join, posix } from 'node:path'
import { ProblemError, type Report } from '../diagnostics'
import { LIMITS } from '../limits'
import { holdsSettings, isHidden } from './hidden'
import { fileProblem, mapInBatches, resolveInside } from './read'

/** Paths in an Agent are relative to its folder and use `/`. */
export interface AgentFile {
  readonly path: string
  readonly size: number
}

/** What an agent's folder holds. Both lists are sorted by path. */
export interface Folder {
  readonly root: string
  /** The regular files that the model may read. */
  readonly files: readonly AgentFile[]
  /** Every name that was met, whether hidden, unusable or a folder. */
  readonly paths: readonly string[]
}

interface Entry {
  readonly path: string
  /** The same, with links resolved. */
  readonly real: string
}

interface Subfolder extends Entry {
  /** The real paths of the folders on the way here, this one included. */
  readonly trail: readonly string[]
}

/** Lists the folder, following only links that stay inside it. Undefined past a limit. */
export async function scanFolder(root: string, report: Report): Promise<Folder | undefined> {
  const scan = new Scan(root, report)
  let level: Subfolder[] = [{ path: '', real: '', trail: [''] }]
  for (let depth = 0; level[0]; depth++) {
    if (depth > LIMITS.folderDepth) {
      const params = { limit: LIMITS.folderDepth }
      report.refuse({ file: level[0].path }, { code: 'folder.too-deep', params })
      return undefined
    }
    level = (await mapInBatches(level, (folder) => scan.visit(folder))).flat()
    if (scan.isFull) {
      report.refuse({ file: '.' }, { code: 'folder.too-many', params: { limit: LIMITS.entries } })
      return undefined
    }
  }
  return scan.result()
}

/** By code unit, so that the order is the same on every machine. */
export function comparePaths(a: string, b: string): number {
  return Number(a > b) - Number(a < b)
}

class Scan {
  private readonly paths: string[] = []
  private readonly files: (Entry & AgentFile)[] = []
  /** When agent.acl is a link, its secrets are in the target. */
  private readonly hiddenTargets = new Set<string>()

  constructor(
    private readonly root: string,
    private readonly report: Report,
  ) {}

  get isFull(): boolean {
    return this.paths.length > LIMITS.entries
  }

  /** Records what the folder holds, and returns the folders in it. */
  async visit(folder: Subfolder): Promise<Subfolder[]> {
    const children = (await this.attempt(folder.path, () => this.list(folder))) ?? []
    const subfolders = await mapInBatches(children, (child) =>
      this.attempt(posix.join(folder.path, child.name), () => this.inspect(folder, child)),
    )
    return subfolders.filter((subfolder) => subfolder !== undefined)
  }

  result(): Folder {
    const files = this.files
      .filter(({ real }) => !this.hiddenTargets.has(real))
      .map(({ path, size }) => ({ path, size }))
      .sort((a, b) => comparePaths(a.path, b.path))
    return { root: this.root, files, paths: this.paths.sort(comparePaths) }
  }

  private async list(folder: Subfolder): Promise<Dirent[]> {
    const children: Dirent[] = []
    if (this.isFull) return children
    for await (const child of await opendir(join(this.root, folder.real))) {
      children.push(child)
      this.paths.push(posix.join(folder.path, child.name))
      if (this.isFull) return []
    }
    return children
  }

  private async inspect(parent: Subfolder, child: Dirent): Promise<Subfolder | undefined> {
    const path = posix.join(parent.path, child.name)
    const unresolved = posix.join(parent.real, child.name)
    const real = child.isSymbolicLink() ? await resolveInside(this.root, unresolved) : unresolved
    if (holdsSettings(path)) this.hiddenTargets.add(real)
    if (isHidden(path)) return undefined
    if (isHidden(real)) throw new ProblemError({ code: 'file.links-to-hidden' })

    const stats = await stat(join(this.root, real))
    if (stats.isDirectory()) {
      if (parent.trail.includes(real)) throw new ProblemError({ code: 'file.loop' })
      return { path, real, trail: [...parent.trail, real] }
    }
    if (!stats.isFile()) throw new ProblemError({ code: 'file.not-regular' })
    this.files.push({ path, real, size: stats.size })
    return undefined
  }

  /** An entry that cannot be used costs only itself. */
  private async attempt<T>(path: string, work: () => Promise<T>): Promise<T | undefined> {
    try {
      return await work()
    } catch (error) {
      if (!isHidden(path)) this.report.warn({ file: path || '.' }, fileProblem(error))
      return undefined
    }
  }
}
