import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import {
  appendLines,
  createRedactor,
  isWrittenSince,
  linesBackwards,
  messageOf,
  overwriteLine,
} from '@agentdir/kit'
import { type Ids, withId, withName } from '../agents/ids'
import { channelKey } from '../koishi/channel'
import { KeyedLock } from '../util/keyed-lock'
import type { Attachment, LedgerRecord } from './records'
import {
  type Extent,
  FORMAT_VERSION,
  listSegments,
  needleOf,
  nextSegment,
  pruneSegments,
  scan,
  type Segment,
  SEGMENT_SPAN_MS,
  sizeOf,
  writeSegmentNow,
} from './segments'
import { isAttachment, parseRecord, serialize } from './serialize'

const FLUSH_MS = 100
const RETRY_MS = 5000
const REPORT_EVERY_MS = 60_000
const PRUNE_EVERY_MS = 60 * 60 * 1000
const DAY_MS = 24 * 60 * 60 * 1000
/** For how long serializing may hold the event loop. */
const SLICE_MS = 4
const MAX_WAITING_RECORDS = 10_000
const MAX_LAST_RECORDS = 50
const MAX_UNWRITTEN_BYTES = 16 * 1024 * 1024
const MAX_SEGMENT_BYTES = 4 * 1024 * 1024
/** Retention removes whole segments, so even a small ledger needs several. */
const MIN_SEGMENTS = 8

export interface LedgerOptions {
  folder: string
  /** Lines hold an agent's id, and the records that come and go its name. */
  ids?: Ids
  keepDays: number
  maxBytes: number
  now(): number
  secrets(): string[]
  onError(error: unknown): void
  /** Told in place of `onError` that a line was skipped. */
  onDamage?(error: Error): void
  /** A record with its messages as they now stand. */
  revise?(record: LedgerRecord): LedgerRecord
  /** New records have reached the disk. */
  onWritten?(): void
}

export interface LedgerFilter {
  channelKey?: string
  agent?: string
  kind?: LedgerRecord['kind']
  /** The earliest `at`. */
  since?: number
}

// The module's, so that after a reload the new ledger reads and writes behind the closing one.
const folderLocks = new KeyedLock()

/** What was decided and done, as JSON lines in a folder. */
export class Ledger {
  readonly ids: Ids
  private waiting: (LedgerRecord | Attachment)[] = []
  private readonly unwritten: string[] = []
  private segment?: Segment & { size: number }
  private readonly segmentBytes: number
  private flushTimer?: NodeJS.Timeout
  private readonly pruneTimer: NodeJS.Timeout
  private flushing = 0
  /** The flush that waits for its turn. */
  private nextFlush?: Promise<void>
  private closed = false
  private dropped = 0
  private reportedAt = -Infinity
  private readonly reportedFiles = new Set<string>()
  private hasReportedDamage = false

  constructor(private readonly options: LedgerOptions) {
    this.ids = options.ids ?? { idOf: (name) => name, nameOf: (id) => id }
    this.segmentBytes = Math.min(MAX_SEGMENT_BYTES, options.maxBytes / MIN_SEGMENTS)
    const prune = (): void => void this.exclusively(() => this.prune())
    this.pruneTimer = setInterval(prune, PRUNE_EVERY_MS).unref()
    prune()
  }

  /** Only queues the record, which must not change afterwards. */
  write(record: LedgerRecord, attachments: Attachment[] = []): void {
    // Retention counts on no line being larger than a segment, and base64 adds a third.
    const fitting = attachments.filter(({ bytes }) => bytes.length < this.segmentBytes / 2)
    if (this.waiting.length < MAX_WAITING_RECORDS)
      this.waiting.push(withId(this.ids, this.options.revise?.(record) ?? record), ...fitting)
    else this.dropped++
    this.flushIn(this.closed ? 0 : FLUSH_MS)
  }

  /** The last written comes first. Files are read only as far as the caller iterates. */
  async *read(filter: LedgerFilter = {}): AsyncIterable<LedgerRecord> {
    const { kind, since } = filter
    const agent = filter.agent && this.ids.idOf(filter.agent)
    const needles = Object.entries({ kind, agent }).flatMap(([key, value]) =>
      value ? [[needleOf(key, value)]] : [],
    )
    const extent = await this.extent()
    for (const lines of [extent.unwritten, scan(extent, { since, needles })]) {
      for await (const { text } of lines) {
        const record = this.parse(text)
        if (record && matches(record, filter)) yield record
      }
    }
  }

  async has({ id, at }: LedgerRecord): Promise<boolean> {
    const lines = scan(await this.extent(), { since: at, needles: [[needleOf('id', id)]] })
    for await (const { text } of lines) if (parseRecord(text)?.id === id) return true
    return false
  }

  /** A record as it would be read back: revised, redacted and shortened. */
  asRead<Kind extends LedgerRecord>(record: Kind): Kind {
    const { revise, secrets } = this.options
    return JSON.parse(serialize(revise?.(record) ?? record, createRedactor(secrets())))
  }

  /** The record in a line, if it holds one. Damage is met by every reading, and told of once. */
  parse(line: string): LedgerRecord | undefined {
    const record = parseRecord(line)
    if (record) return withName(this.ids, record)
    if (isAttachment(line) || this.hasReportedDamage) return undefined
    this.hasReportedDamage = true
    const { folder, onError, onDamage = onError } = this.options
    onDamage(new Error(`skipped a damaged line in ${folder}`))
    return undefined
  }

  /**
   * Changes the records in whose lines `sieve` finds something, in the files written since a time.
   * Each stays in its place, so that cursors hold and a crash can tear no other. So it must not
   * grow: `fit` cuts a new text to the size of an old one.
   */
  async rewrite(
    { since, sieve }: { since: number; sieve(bytes: Buffer): boolean },
    change: (record: LedgerRecord, fit: (text: string, old: string) => string) => LedgerRecord,
  ): Promise<void> {
    const redact = createRedactor(this.options.secrets())
    const fit = (text: string, old: string): string => cutToSizeOf(old, redact(text))
    const changed = (line: string): string => {
      const record = parseRecord(line)
      return record ? JSON.stringify(change(record, fit)) : line
    }
    const { segments } = await this.extent()
    for (const [index, line] of this.unwritten.entries()) this.unwritten[index] = changed(line)
    let hasNews = false
    for (const { path } of segments) {
      if (!(await isWrittenSince(path, since))) continue
      for await (const line of linesBackwards(path, { sieve })) {
        const text = changed(line.text)
        if (text !== line.text.trimEnd() && overwriteLine(path, line, text)) hasNews = true
        await nextTurnOfLoop()
      }
    }
    if (hasNews && !this.closed) this.options.onWritten?.()
  }

  /** Writes what is queued. `unwritten` is what a failing disk has not taken, last first. */
  async extent(): Promise<Extent & { unwritten: { text: string }[] }> {
    await this.flush()
    return this.exclusively(async () => {
      const segments = await this.readableSegments()
      const size = segments[0] ? await sizeOf(segments[0].path) : 0
      return { segments, size, unwritten: this.unwritten.map((text) => ({ text })).reverse() }
    })
  }

  /** Writes what is queued. A record that comes later still gets one attempt. */
  async close(): Promise<void> {
    this.closed = true
    clearInterval(this.pruneTimer)
    this.reportedAt = -Infinity
    if (this.flushing === 0 && this.unwritten.length === 0) this.writeLastRecords()
    await this.flush()
  }

  /** Koishi does not wait for a plugin to stop, so the last few records are written at once. */
  private writeLastRecords(): void {
    const { folder, now, secrets } = this.options
    if (this.waiting.length === 0 || this.waiting.length > MAX_LAST_RECORDS) return
    const redact = createRedactor(secrets())
    try {
      writeSegmentNow(
        folder,
        now(),
        this.waiting.map((record) => serialize(record, redact)),
      )
      this.waiting = []
    } catch {
      // The records are still waiting, and the flush that follows reports why they fail.
    }
  }

  private async readableSegments(): Promise<Segment[]> {
    const segments = await listSegments(this.options.folder)
    for (const { path, version } of segments) {
      if (version > FORMAT_VERSION) this.reportNewer(path, version)
    }
    return segments.filter(({ version }) => version <= FORMAT_VERSION)
  }

  private exclusively<T>(task: () => Promise<T>): Promise<T> {
    return folderLocks.run(this.options.folder, task)
  }

  private flushIn(ms: number): void {
    this.flushTimer ??= setTimeout(() => void this.flush(), ms)
  }

  /** Writes what is queued. A failure is reported, and does not reject. */
  flush(): Promise<void> {
    clearTimeout(this.flushTimer)
    this.flushTimer = undefined
    // On a slow disk, flushes would line up faster than they end, and readers wait behind them all.
    return (this.nextFlush ??= this.queueFlush())
  }

  private queueFlush(): Promise<void> {
    this.flushing++
    return this.exclusively(async () => {
      this.nextFlush = undefined
      try {
        await this.serializeWaiting()
        const hasNews = this.unwritten.length > 0
        while (this.unwritten.length > 0) await this.appendSome()
        if (hasNews && !this.closed) this.options.onWritten?.()
        if (this.dropped > 0) this.report('fell behind')
      } catch (error) {
        this.dropOldestBeyond(this.closed ? 0 : MAX_UNWRITTEN_BYTES)
        this.report('cannot be written', error)
        if (this.closed) return
        this.flushIn(RETRY_MS)
        this.flushTimer?.unref()
      } finally {
        this.flushing--
      }
    })
  }

  private async serializeWaiting(): Promise<void> {
    if (this.waiting.length === 0) return
    const redact = createRedactor(this.options.secrets())
    const records = this.waiting
    this.waiting = []
    let sliceStart = performance.now()
    for (const record of records) {
      try {
        this.unwritten.push(serialize(record, redact))
      } catch (error) {
        this.dropped++
        this.report('cannot serialize a record', error)
      }
      if (performance.now() - sliceStart < SLICE_MS) continue
      await nextTurnOfLoop()
      sliceStart = performance.now()
    }
  }

  /** Appends as many lines as the segment has room for, and at least one. */
  private async appendSome(): Promise<void> {
    const now = this.options.now()
    if (!this.segment || !this.hasRoom(this.segment, now)) {
      this.segment = { ...(await nextSegment(this.options.folder, now)), size: 0 }
      await this.prune()
    }
    const count = Math.max(1, countFitting(this.unwritten, this.segmentBytes - this.segment.size))
    this.segment.size = await appendLines(this.segment.path, this.unwritten.slice(0, count))
    this.unwritten.splice(0, count)
  }

  private hasRoom({ size, openedAt }: Segment & { size: number }, now: number): boolean {
    if (now >= openedAt + SEGMENT_SPAN_MS) return false
    return size === 0 || countFitting(this.unwritten, this.segmentBytes - size) > 0
  }

  private dropOldestBeyond(bytes: number): void {
    const excess = this.unwritten.length - countFitting([...this.unwritten].reverse(), bytes)
    this.dropped += this.unwritten.splice(0, excess).length
  }

  private async prune(): Promise<void> {
    const { folder, keepDays, maxBytes } = this.options
    try {
      await pruneSegments(folder, {
        before: this.options.now() - keepDays * DAY_MS,
        maxBytes: maxBytes - this.segmentBytes,
        spare: this.segment?.path,
      })
    } catch (error) {
      this.report('cannot remove its old files', error)
    }
  }

  private report(problem: string, cause?: unknown): void {
    const now = this.options.now()
    if (Math.abs(now - this.reportedAt) < REPORT_EVERY_MS) return
    this.reportedAt = now
    const reason = cause === undefined ? '' : `: ${messageOf(cause)}`
    const loss = this.dropped > 0 ? ` (records dropped: ${this.dropped})` : ''
    this.dropped = 0
    const message = `the ledger in ${this.options.folder} ${problem}${reason}${loss}`
    this.options.onError(new Error(message, { cause }))
  }

  private reportNewer(path: string, version: number): void {
    if (this.reportedFiles.has(path)) return
    this.reportedFiles.add(path)
    const message = `${path} has format version ${version}; update agentdir to read it`
    this.options.onError(new Error(message))
  }
}

/** The start of `text` that takes no more bytes in JSON than `old` does. */
function cutToSizeOf(old: string, text: string): string {
  const bytesOf = (value: string): number => Buffer.byteLength(JSON.stringify(value)) - '""'.length
  let room = bytesOf(old)
  return [...text].filter((character) => (room -= bytesOf(character)) >= 0).join('')
}

/** How many lines from the start fit into `bytes`. */
function countFitting(lines: string[], bytes: number): number {
  let total = 0
  const firstOver = lines.findIndex((line) => (total += Buffer.byteLength(line) + 1) > bytes)
  return firstOver < 0 ? lines.length : firstOver
}

function matches(record: LedgerRecord, filter: LedgerFilter): boolean {
  return (
    (filter.kind === undefined || record.kind === filter.kind) &&
    (filter.agent === undefined || record.agent === filter.agent) &&
    (filter.since === undefined || record.at >= filter.since) &&
    (filter.channelKey === undefined || channelKey(record.channel) === filter.channelKey)
  )
}
