import { readdir, rm, stat } from 'node:fs/promises'
import { join } from 'node:path'
import { unlessMissing } from '@agentdir/kit'

const STORES = ['assets', 'artifacts', 'failed-links']
/** What even the smallest file takes of a disk. */
const BLOCK_BYTES = 4096
/** Deleting down to this share of the quota keeps the next scan some way off. */
const SHARE_AFTER_CLEANUP = 0.8

interface StoredFile {
  path: string
  bytes: number
  time: number
}

async function pathsIn(folder: string): Promise<string[]> {
  // A file manager may leave files of its own among the channels' folders.
  const names = (await unlessMissing(readdir(folder), 'ENOTDIR')) ?? []
  return names.map((name) => join(folder, name))
}

/** Keeps the stored files of all channels within a size, by deleting the oldest. */
export class Quota {
  /** Unknown until the first write. Too high after others delete files, until the next scan. */
  private used?: number
  private queue: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly channelsFolder: string,
    private readonly maxBytes: number,
  ) {}

  /** Makes room for `bytes` and runs `write`, one write at a time. */
  admit(bytes: number, write: () => Promise<void>): Promise<void> {
    const done = this.queue.then(() => this.makeRoom(Math.max(bytes, BLOCK_BYTES))).then(write)
    this.queue = Promise.allSettled([done])
    return done
  }

  private async makeRoom(bytes: number): Promise<void> {
    if (bytes > this.maxBytes) throw new Error(`a file of ${bytes} bytes exceeds chat.diskQuota`)
    if (this.used !== undefined && this.used + bytes <= this.maxBytes) {
      this.used += bytes
      return
    }
    const files = await this.scan()
    let used = files.reduce((sum, file) => sum + file.bytes, bytes)
    const target = used > this.maxBytes ? this.maxBytes * SHARE_AFTER_CLEANUP : this.maxBytes
    for (const file of files.sort((a, b) => a.time - b.time)) {
      if (used <= target) break
      await rm(file.path, { force: true })
      used -= file.bytes
    }
    this.used = used
  }

  private async scan(): Promise<StoredFile[]> {
    const files: StoredFile[] = []
    for (const channel of await pathsIn(this.channelsFolder)) {
      const paths = await Promise.all(STORES.map((store) => pathsIn(join(channel, store))))
      for (const path of paths.flat()) {
        const about = await unlessMissing(stat(path))
        if (!about?.isFile()) continue
        files.push({ path, bytes: Math.max(about.size, BLOCK_BYTES), time: about.mtimeMs })
      }
    }
    return files
  }
}
