// A disk that is full or read-only. The log's writer never gets over a failure: it rejects again for
// each further line, also for the line that would tell of that. So it is stopped until there is room.

import { accessSync, constants, existsSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { isDiskFault, messageOf } from '@agentdir/kit'
import { type Context, Logger } from 'koishi'
import { text } from '../messages'

const RETRY_MS = 2000

/** More than is freed by chance, so that a disk at its limit is not called well again and again. */
const PROBE_BYTES = 256 * 1024

const logger = new Logger('app')

/** Why the first of these folders and files that exists but takes no writes does not. */
export function writeFaultIn(folders: string[], files: string[] = []): unknown {
  try {
    for (const file of files.filter(existsSync)) accessSync(file, constants.W_OK)
    for (const folder of folders.filter(existsSync)) {
      const probe = join(folder, '.probe')
      try {
        writeFileSync(probe, Buffer.alloc(PROBE_BYTES))
      } finally {
        rmSync(probe, { force: true })
      }
    }
    return undefined
  } catch (error) {
    return error
  }
}

export class Disk {
  private outage?: Promise<void>
  private readonly logged = new WeakSet<Error>()

  constructor(
    private readonly parts: {
      app(): Context | undefined
      /** Why the bot could not write now. */
      fault(): unknown
    },
  ) {}

  /** Logs a rejection that nothing handled. Only the log's writer gives the same error twice. */
  onRejection(error: unknown): void {
    const isRepeated = error instanceof Error && this.logged.has(error)
    const isWriteFault = isDiskFault(error) && (this.outage || this.parts.fault())
    if (isWriteFault || (isRepeated && 'syscall' in error)) return void this.outlast(error)
    if (isRepeated) return
    if (error instanceof Error) this.logged.add(error)
    logger.warn(error)
  }

  /** Tells of a fault unless that has been done, and resolves once the disk takes writes again. */
  outlast(fault: unknown, persists = this.parts.fault): Promise<void> {
    this.fileLog()?.reset()
    return (this.outage ??= this.waitForRoom(fault, persists))
  }

  private async waitForRoom(fault: unknown, persists: () => unknown): Promise<void> {
    logger.error('%s', text('start.disk-fault', { reason: messageOf(fault) }))
    do await sleep(RETRY_MS, undefined, { ref: false })
    while (persists())
    this.outage = undefined
    this.fileLog()?.restart()
    logger.info('%s', text('start.disk-recovered'))
  }

  /** Koishi has a service of the same name, which has no settings. */
  private fileLog() {
    const plugins = [...(this.parts.app()?.registry.values() ?? [])]
    return plugins.find(({ name, schema }) => name === 'logger' && schema)
  }
}
