import { subtle } from 'node:crypto'
import { readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { Agent } from '@agentdir/directory'
import { messageOf, replaceFile, unlessMissing } from '@agentdir/kit'
import { Time } from 'koishi'
import pLimit from 'p-limit'
import {
  kindOf,
  MAX_DOCUMENT_BYTES,
  readDocument,
  READER_VERSION,
  type Reading,
  type Unread,
} from '../reader'
import { type FileOnDisk, findOnDisk } from './files'

/** What came of reading a document, without the text. */
export interface Outcome {
  /** Of the text, as UTF-8. */
  bytes: number
  unread?: Unread
  blankPages?: number[]
}

interface Known extends Outcome {
  /** The name of the file that keeps the reading. */
  keptAs?: string
}

interface Kept {
  version: number
  at: number
  reading: Reading
}

export interface ReadingsOptions {
  /** Where readings are kept, in a folder for each agent. Without one, nothing is kept. */
  folder?: string
  signal?: AbortSignal
  onError?(error: unknown): void
}

/** A file may have been slow only because the machine was busy. */
const RETRY_SLOW_MS = Time.day

/** What was read from the agents' documents. It is kept on disk by content, so each is read once. */
export class Readings {
  private readonly known = new Map<string, Map<string, { stamp: string; done: Promise<Known> }>>()
  /** A document is in memory whole while it waits for the reader. */
  private readonly oneAtATime = pLimit(1)

  constructor(private readonly options: ReadingsOptions = {}) {}

  /** Reads the document, unless this version of it has been read. */
  outcomeOf(agent: Agent, file: string, found: FileOnDisk): Promise<Known> {
    const files = this.known.get(agent.name) ?? new Map<string, never>()
    this.known.set(agent.name, files)
    const before = files.get(file)
    if (before?.stamp === found.stamp) return before.done

    const done = this.oneAtATime(async (): Promise<Known> => {
      const { reading, keptAs } = await this.read(agent, file, found)
      if (!('cause' in reading)) {
        return { keptAs, bytes: Buffer.byteLength(reading.text), blankPages: reading.blankPages }
      }
      // As when a program still holds the file. The next to ask has it tried again.
      if (reading.cause === 'failed') files.delete(file)
      return { keptAs, bytes: 0, unread: reading }
    })
    files.set(file, { stamp: found.stamp, done })
    return done
  }

  /** Nothing for a file that has gone. */
  async of(agent: Agent, file: string): Promise<Reading | undefined> {
    const found = await findOnDisk(agent, file)
    if (!found) return undefined
    const { unread, keptAs } = await this.outcomeOf(agent, file, found)
    if (unread) return unread
    const kept = keptAs && (await this.load(agent, keptAs))
    return kept || (await this.oneAtATime(() => this.read(agent, file, found))).reading
  }

  /** Forgets the readings of an agent, but for those of these files as they are now. */
  async keepOnly(name: string, paths: ReadonlySet<string>): Promise<void> {
    const { folder } = this.options
    const files = this.known.get(name) ?? new Map<string, never>()
    for (const file of files.keys()) if (!paths.has(file)) files.delete(file)
    if (!folder) return
    // Listed first, so that a reading which begins meanwhile is not taken for an old one.
    const stored = (await unlessMissing(readdir(join(folder, name)))) ?? []
    const current = await Promise.all([...files.values()].map(({ done }) => done))
    const wanted = new Set(current.map(({ keptAs }) => keptAs))
    for (const it of stored) if (!wanted.has(it)) await rm(join(folder, name, it), { force: true })
  }

  private async read(
    agent: Agent,
    file: string,
    { location, size }: FileOnDisk,
  ): Promise<{ reading: Reading; keptAs?: string }> {
    const kind = kindOf(file)
    if (!kind) return { reading: { cause: 'unknown-kind' } }
    if (size > MAX_DOCUMENT_BYTES) return { reading: { cause: 'too-large' } }
    try {
      const bytes = await readFile(location)
      const hash = Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex')
      const keptAs = `${hash}.${kind}.json`
      const kept = await this.load(agent, keptAs)
      const reading = kept ?? (await readDocument(bytes, { kind, signal: this.options.signal }))
      if (!kept) await this.store(agent, keptAs, reading)
      return { reading, keptAs }
    } catch (error) {
      return { reading: { cause: 'failed', detail: messageOf(error) } }
    }
  }

  /** Nothing for a reading that is missing, damaged or outdated: the document is read again. */
  private async load({ name }: Agent, keptAs: string): Promise<Reading | undefined> {
    const { folder } = this.options
    if (!folder) return undefined
    try {
      const { version, at, reading }: Kept = JSON.parse(
        await readFile(join(folder, name, keptAs), 'utf8'),
      )
      const wasSlow = 'cause' in reading && reading.cause === 'too-slow'
      const outdated = version !== READER_VERSION || (wasSlow && Date.now() - at > RETRY_SLOW_MS)
      return outdated ? undefined : reading
    } catch {
      return undefined
    }
  }

  private async store({ name }: Agent, keptAs: string, reading: Reading): Promise<void> {
    const { folder, onError } = this.options
    if (!folder || ('cause' in reading && reading.cause === 'failed')) return
    const kept: Kept = { version: READER_VERSION, at: Date.now(), reading }
    await replaceFile(join(folder, name, keptAs), JSON.stringify(kept)).catch((error) =>
      onError?.(error),
    )
  }
}
