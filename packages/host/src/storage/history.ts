import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { AgentEntry, AgentMessage } from '@agentdir/host-api'
import { LineFile } from '@agentdir/kit'
import type { Logger } from 'koishi'
import { type Checkpoint, readCheckpoint, UNREDUCED, writeCheckpoint } from './checkpoint'
import { LINE, type Line, parseLine } from './line'
import { safeName } from './names'
import { Withheld } from './withheld'

export const DAY_FILE = /^\d{4}-\d\d-\d\d\.jsonl$/
export const CHECKPOINT_FILE = 'summary.json'
const WITHHELD_FILE = 'withheld.json'

/** Generous, since a stored message is mostly ids and other things that the model never sees. */
const BYTES_PER_TOKEN = 32
const MIN_TAIL_BYTES = 64 * 1024
/** No entry counts for more of the tail, so that one huge result does not push out all the talk. */
const MAX_ENTRY_SHARE = 1 / 16
/** With this much of the tail not in the summary, all but the second share is due for it. */
const CROWDED_SHARE = 0.75
const UNCROWDED_SHARE = 0.25
/** A full tail is trimmed to this share, so that not every message has it searched. */
const TRIMMED_SHARE = 0.9
/** How many tails' worth of lines are searched at opening, for what hidden talk has buried. */
const MAX_SEARCHED_TAILS = 16

/** Given messages, latest first, says which of them the model is never shown. */
type Sieve = (message: AgentMessage) => boolean

interface Held {
  entry: AgentEntry
  bytes: number
}

function bytesOf(held: Held[]): number {
  return held.reduce((sum, { bytes }) => sum + bytes, 0)
}

/**
 * One conversation of a channel. All of it is on disk, in a file for each day, and as much of its
 * end as a request could use is in memory. Talk that the model is never shown leaves memory first.
 *
 * Messages are stored as they arrive, also while the model is writing. So its answer says which
 * entry it follows, and is read back there: before the messages that it could not have seen.
 */
export class History {
  /** While set, nothing leaves memory: a running turn needs all of its own messages. */
  pinned = false
  checkpoint = UNREDUCED
  readonly withheld: Withheld
  readonly folder: string
  private readonly maxBytes: number
  private latest?: { name: string; file: LineFile }
  private held: Held[] = []
  private bytes = 0
  private change?: (message: AgentMessage) => AgentMessage
  private readonly outdated = new WeakSet<AgentEntry>()

  constructor(
    channelFolder: string,
    readonly sessionKey: string,
    maxTokens: number,
    private readonly logger: Logger,
    private readonly newSieve: () => Sieve,
  ) {
    this.folder = join(channelFolder, 'sessions', safeName([sessionKey]))
    this.maxBytes = Math.max(MIN_TAIL_BYTES, maxTokens * BYTES_PER_TOKEN)
    this.withheld = new Withheld(join(this.folder, WITHHELD_FILE), logger)
    const names = existsSync(this.folder) ? readdirSync(this.folder) : []
    const days = names.filter((name) => DAY_FILE.test(name)).sort()
    if (names.includes(CHECKPOINT_FILE)) {
      this.checkpoint = readCheckpoint(join(this.folder, CHECKPOINT_FILE), logger)
    }
    for (const { line, bytes } of this.readTail(days)) this.hold(line, bytes)
    this.dropSummarized()
    if (this.bytes > this.maxBytes) this.dropHidden()
  }

  get lastId(): string | undefined {
    return this.held.at(-1)?.entry.id
  }

  read(): AgentEntry[] {
    this.applyChange()
    return this.held.map(({ entry }) => entry)
  }

  /** The entries that the summary does not stand for. */
  unsummarized(): AgentEntry[] {
    this.applyChange()
    return this.heldSinceSummary().map(({ entry }) => entry)
  }

  /** The index in `unsummarized` up to which entries will soon leave memory, or -1. */
  expiring(): number {
    const held = this.heldSinceSummary()
    const lasting = new Set(this.withoutHidden(held))
    if (bytesOf([...lasting]) < this.maxBytes * CROWDED_SHARE) return -1
    let room = this.maxBytes * UNCROWDED_SHARE
    return held.findLastIndex((item) => lasting.has(item) && (room -= item.bytes) < 0)
  }

  /** Adds an entry at the end, or right behind the entry whose id is `after`. */
  append(entry: AgentEntry, after?: string): void {
    const line = { format: LINE.version, after: after === this.lastId ? undefined : after, entry }
    const text = JSON.stringify(line)
    this.fileOfToday().append(text)
    this.hold(line, this.weigh(text))
    if (!this.pinned) this.trim()
  }

  /** Changes a message that is still in memory. On disk, a later line stands in for its own. */
  replace(messageId: string, change: (message: AgentMessage) => AgentMessage): void {
    const held = this.held.findLast(
      ({ entry }) => entry.type === 'message' && entry.data.id === messageId,
    )
    if (held?.entry.type !== 'message') return
    const entry = { ...held.entry, data: change(held.entry.data) }
    this.fileOfToday().append(JSON.stringify({ format: LINE.version, replaces: true, entry }))
    held.entry = entry
  }

  reduce(changes: Partial<Checkpoint>): void {
    // The history may have been cleared while its summary was being written.
    const { summarized } = changes
    if (summarized && this.indexOf(summarized) < 0) return
    const checkpoint = { ...this.checkpoint, ...changes }
    writeCheckpoint(join(this.folder, CHECKPOINT_FILE), checkpoint, this.logger)
    this.checkpoint = checkpoint
    this.dropSummarized()
  }

  /**
   * Changes messages in memory alone, when they are next read. Only the latest `change` is run, so
   * that a flood costs as one does. It gives the message itself if that stays as it is.
   */
  revise(change: (message: AgentMessage) => AgentMessage): void {
    this.change = change
  }

  /** Whether a summary of entries that were read earlier would hold what has been revised since. */
  isOutdated(entries: readonly AgentEntry[]): boolean {
    this.applyChange()
    return entries.some((entry) => this.outdated.has(entry))
  }

  /** What it stood for comes back when the history is next opened. */
  forgetSummary(): void {
    rmSync(join(this.folder, CHECKPOINT_FILE), { force: true })
    this.checkpoint = UNREDUCED
    for (const held of this.held) {
      this.outdated.add(held.entry)
      held.entry = { ...held.entry }
    }
  }

  clear(): void {
    rmSync(this.folder, { recursive: true, force: true })
    this.checkpoint = UNREDUCED
    this.withheld.forget()
    this.held = []
    this.bytes = 0
  }

  private applyChange(): void {
    const { change } = this
    if (!change) return
    this.change = undefined
    for (const held of this.held) {
      const { entry } = held
      if (entry.type !== 'message') continue
      const data = change(entry.data)
      if (data === entry.data) continue
      this.outdated.add(entry)
      held.entry = { ...entry, data }
    }
  }

  /** Never an earlier file than the latest, though the clock may be set back. */
  private fileOfToday(): LineFile {
    const name = `${new Date().toISOString().split('T')[0]}.jsonl`
    if (!this.latest || this.latest.name < name) {
      this.latest = { name, file: new LineFile(join(this.folder, name)) }
    }
    return this.latest.file
  }

  private *textsFromEnd(days: string[]): Generator<{ text: string; path: string }> {
    for (const name of days.toReversed()) {
      const file = new LineFile(join(this.folder, name))
      this.latest ??= { name, file }
      for (const { text } of file.linesBackwards()) yield { text, path: file.path }
    }
  }

  /** A tail's worth of what the model is shown, and at most as much of hidden talk. */
  private readTail(days: string[]): { line: Line; bytes: number }[] {
    const tail = []
    const followed = new Set<string | undefined>()
    const replacements = new Map<string, AgentEntry>()
    let sieve = this.newSieve()
    let room = this.maxBytes
    let searched = 0
    let isLast = true
    for (const { text, path } of this.textsFromEnd(days)) {
      const bytes = this.weigh(text)
      if ((searched += bytes) > this.maxBytes * MAX_SEARCHED_TAILS) break
      const line = parseLine(text, path, this.logger, isLast)
      if (!line) continue
      isLast = false
      line.entry = replacements.get(line.entry.id) ?? line.entry
      if (line.replaces) {
        replacements.set(line.entry.id, line.entry)
        continue
      }
      followed.add(line.after)
      // An answer belongs here, so the lines that were written meanwhile hide nothing before it.
      if (followed.has(line.entry.id)) sieve = this.newSieve()
      const isHidden = this.isHidden(line.entry, sieve)
      if (!isHidden && (room -= bytes) < 0) break
      if (!isHidden || searched <= this.maxBytes) tail.push({ line, bytes })
    }
    return tail.reverse()
  }

  private weigh(text: string): number {
    return Math.min(Buffer.byteLength(text), this.maxBytes * MAX_ENTRY_SHARE)
  }

  private indexOf(id?: string): number {
    return id ? this.held.findLastIndex(({ entry }) => entry.id === id) : -1
  }

  private heldSinceSummary(): Held[] {
    return this.held.slice(this.indexOf(this.checkpoint.summarized) + 1)
  }

  private hold({ entry, after }: Line, bytes: number): void {
    const anchor = this.indexOf(after)
    this.held.splice(anchor < 0 ? this.held.length : anchor + 1, 0, { entry, bytes })
    this.bytes += bytes
  }

  /** An entry that the checkpoint names never is, since its place would be lost with it. */
  private isHidden(entry: AgentEntry, sieve: Sieve): boolean {
    if (entry.type !== 'message' || !sieve(entry.data)) return false
    return entry.id !== this.checkpoint.summarized && entry.id !== this.checkpoint.pruned
  }

  private withoutHidden(held: Held[]): Held[] {
    const sieve = this.newSieve()
    return held
      .toReversed()
      .filter(({ entry }) => !this.isHidden(entry, sieve))
      .reverse()
  }

  /** All but the last of what the summary stands for, since that one marks its place. */
  private dropSummarized(): void {
    const dropped = this.held.splice(0, this.indexOf(this.checkpoint.summarized))
    this.bytes -= bytesOf(dropped)
  }

  private dropHidden(): void {
    this.held = this.withoutHidden(this.held)
    this.bytes = bytesOf(this.held)
  }

  private trim(): void {
    if (this.bytes <= this.maxBytes) return
    this.dropHidden()
    while (this.bytes > this.maxBytes * TRIMMED_SHARE)
      this.bytes -= this.held.shift()?.bytes ?? this.bytes
  }
}
