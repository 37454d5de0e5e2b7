import { createHash } from 'node:crypto'
import { readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { MIB, renameWhenFree, replaceFile, unlessMissing } from '@agentdir/kit'
import { revisionOf } from './content'
import { refusal } from './messages'

const MAX_FOR_A_FILE = 20
const MAX_BYTES_FOR_AN_AGENT = 32 * MIB
/** The hash of the file's path, the time, the origin, the revision, the size and the format. */
const NAME = /^([\da-f]{16})\.(\d+)\.(saved|disk|discarded)\.([\da-f]{64})\.(\d+)\.v1$/

/** What a text file once held, or was meant to. */
export interface FileVersion {
  revision: string
  at: number
  /** `disk`: found there and written over. `discarded`: typed, and given up unsaved. */
  origin: 'saved' | 'disk' | 'discarded'
}

interface Stored extends FileVersion {
  key: string
  size: number
  location: string
}

/**
 * The recent versions of one agent's files. Each is a plain copy whose name says all about it, so
 * there is no index for a crash to damage.
 */
export class Versions {
  constructor(
    private readonly folder: string,
    private readonly now: () => number,
  ) {}

  /** Newest first. */
  async list(path: string): Promise<FileVersion[]> {
    return (await this.of(path)).map(({ revision, at, origin }) => ({ revision, at, origin }))
  }

  async read(path: string, revision: string): Promise<Buffer> {
    const version = (await this.of(path)).find((it) => it.revision === revision)
    if (!version) throw refusal('no-version', { path })
    return readFile(version.location)
  }

  /** The same bytes are kept once, at their latest time. */
  async keep(path: string, bytes: Buffer, origin: FileVersion['origin']): Promise<void> {
    const revision = revisionOf(bytes)
    const earlier = await this.of(path)
    const [latest] = earlier
    if (latest?.revision === revision && origin !== 'saved') return

    const at = Math.max(this.now(), (latest?.at ?? 0) + 1)
    await replaceFile(this.locate(path, { revision, at, origin, size: bytes.length }), bytes)
    const staying = earlier.filter((it) => it.revision !== revision).slice(0, MAX_FOR_A_FILE - 1)
    for (const version of earlier) {
      if (!staying.includes(version)) await rm(version.location, { force: true })
    }
  }

  /** Follows files that were renamed, given as a map of old paths to new ones. */
  async follow(moves: Map<string, string>): Promise<void> {
    const targets = new Map([...moves].map(([from, to]) => [keyOf(from), to]))
    for (const version of await this.all()) {
      const to = targets.get(version.key)
      if (to) await renameWhenFree(version.location, this.locate(to, version))
    }
  }

  /** Drops the oldest versions, of whichever file, for which the agent has no room. */
  async prune(): Promise<void> {
    let bytes = 0
    for (const { location, size } of await this.all()) {
      bytes += size
      if (bytes > MAX_BYTES_FOR_AN_AGENT) await rm(location)
    }
  }

  private locate(
    path: string,
    { at, origin, revision, size }: FileVersion & { size: number },
  ): string {
    return join(this.folder, `${keyOf(path)}.${at}.${origin}.${revision}.${size}.v1`)
  }

  private async of(path: string): Promise<Stored[]> {
    const key = keyOf(path)
    return (await this.all()).filter((version) => version.key === key)
  }

  private async all(): Promise<Stored[]> {
    const names = (await unlessMissing(readdir(this.folder))) ?? []
    const versions = names.flatMap((name) => {
      const [, key, at, origin, revision, size] = NAME.exec(name) ?? []
      const location = join(this.folder, name)
      return key
        ? ({ key, at: Number(at), origin, revision, size: Number(size), location } as Stored)
        : []
    })
    return versions.sort((a, b) => b.at - a.at)
  }
}

function keyOf(path: string): string {
  return createHash('sha256').update(path).digest('hex').slice(0, 16)
}
