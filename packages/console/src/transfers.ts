import { randomUUID } from 'node:crypto'
import { Refusal } from './refusal'

/** The page waits 60 s for an answer, so one that is silent for longer has gone. */
const IDLE_MS = 90_000
/** Each is held in memory. */
const MAX_TRANSFERS = 4

interface Transfer {
  bytes: Buffer
  /** How much has been written or read. */
  position: number
  timer: NodeJS.Timeout
}

/**
 * Files on their way to or from a page. They travel in parts, so that a slow line shows progress
 * and no call times out. An agent sees nothing of an upload until all of it is here.
 */
export class Transfers {
  private readonly open = new Map<string, Transfer>()

  /** Holds bytes to be read, or room to be written. Gives its id. */
  begin(bytes: Buffer): string {
    // The one that has been silent for longest gives way: its page has most likely been reloaded.
    const [idlest] = this.open.keys()
    if (idlest && this.open.size >= MAX_TRANSFERS) this.end(idlest)
    const id = randomUUID()
    const timer = setTimeout(() => this.end(id), IDLE_MS).unref()
    this.open.set(id, { bytes, position: 0, timer })
    return id
  }

  write(id: string, part: Buffer): void {
    const transfer = this.use(id)
    if (transfer.position + part.length > transfer.bytes.length) throw new Refusal('no-transfer')
    transfer.position += part.copy(transfer.bytes, transfer.position)
  }

  /** Ends an upload, and gives it if it is whole. */
  take(id: string): Buffer {
    const { bytes, position } = this.use(id)
    this.end(id)
    if (position < bytes.length) throw new Refusal('no-transfer')
    return bytes
  }

  /** The next part of a download, which ends with its last. */
  read(id: string, length: number): Buffer {
    const transfer = this.use(id)
    const part = transfer.bytes.subarray(transfer.position, (transfer.position += length))
    if (transfer.position >= transfer.bytes.length) this.end(id)
    return part
  }

  close(): void {
    for (const id of this.open.keys()) this.end(id)
  }

  private use(id: string): Transfer {
    const transfer = this.open.get(id)
    if (!transfer) throw new Refusal('no-transfer')
    transfer.timer.refresh()
    this.open.delete(id)
    this.open.set(id, transfer)
    return transfer
  }

  private end(id: string): void {
    clearTimeout(this.open.get(id)?.timer)
    this.open.delete(id)
  }
}
