import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { head, messageOf, withDeadline } from '@agentdir/kit'
import { Time } from 'koishi'
import type { Snapshot } from '../../../kernel/agents/snapshot'
import type { Kernel } from '../../../kernel/kernel'
import { storageKey } from '../../../kernel/koishi/channel'
import type { Tokens } from '../../../kernel/ledger/records'
import { type Embedder, TextRefused } from '../../../kernel/turn/host'
import type { Turn } from '../../../kernel/turn/turn'
import type { Passage } from '../passages'
import type { Match } from './fusion'
import { BATCH_SIZE, Requests } from './requests'
import { embeddedText, type Entry, Space } from './space'
import { VectorFile } from './vector-file'

export const VECTORS_FOLDER = 'vectors'
/** A member is waiting, and words can answer. */
const QUERY_WAIT_MS = 2 * Time.second
const LOAD_WAIT_MS = Time.second
const MAX_QUERY_CHARS = 400
/** After a failure, searches do not wait for the service for this long. */
const REST_MS = 30 * Time.second
const MAX_PAUSE_MS = 30 * Time.minute
/** Documents leave the rest of a daily cap to the chat. */
const SHARE_OF_CAP = 0.5

/** Where the ledger has work that serves all of an agent's channels. */
const NO_CHAT = { platform: 'agentdir', selfId: '', channelId: 'knowledge', direct: false }

export interface Parts extends Pick<
  Kernel,
  'spend' | 'recorder' | 'budget' | 'log' | 'dataDir' | 'now'
> {
  /** All of an agent's passages, once its index has caught up. */
  passagesOf(agent: string): Promise<Iterable<Passage>>
}

/** Keeps one agent's passages embedded by one model, in the background, and searches them. */
export class AgentVectors {
  space?: Space
  /** Why passages are waiting. */
  holdUp?: { kind: 'budget' } | { kind: 'failed'; reason: string }
  /** Why the last search had to do with words. */
  outage?: { reason: string; at: number }
  private readonly requests = new Requests()
  private readonly stopper = new AbortController()
  /** The keys of texts that the service would not take. They go last, and hold up no others. */
  private readonly refused = new Set<string>()
  private file?: VectorFile
  private loaded: Promise<unknown> = Promise.resolve()
  private work = Promise.resolve()
  private isStale = true
  private pauseMs = REST_MS
  private retry?: NodeJS.Timeout

  constructor(
    private readonly parts: Parts,
    private agent: Snapshot,
    public embedder: Embedder,
  ) {
    this.resume()
  }

  get fileName(): string {
    return storageKey(this.agent.id, this.embedder.model)
  }

  follow(agent: Snapshot): void {
    this.agent = agent
    this.isStale = true
    this.resume()
  }

  /** Goes on at once, without waiting for the end of a pause. */
  resume(): void {
    clearTimeout(this.retry)
    this.work = this.work.then(() => this.catchUp()).catch((error) => this.fail(error))
  }

  close(): Promise<void> {
    this.stopper.abort()
    clearTimeout(this.retry)
    return this.work
  }

  /** Best first. It finds nothing while the service is down or slow. */
  async search(query: string, turn: Turn, signal: AbortSignal): Promise<Match[]> {
    const { budget, log, now } = this.parts
    if (this.outage && now() - this.outage.at < REST_MS) return []
    // If the file cannot be read, the background run says so.
    const loading = this.load().catch(() => undefined)
    await Promise.race([loading, sleep(LOAD_WAIT_MS, undefined, { ref: false })])
    const { space } = this
    if (!space?.entries.some(({ key }) => space.file.get(key))) return []
    if (await budget.refuses(turn, { notify: false })) return []
    try {
      const [vector] = await withDeadline({ signal, ms: QUERY_WAIT_MS }, (limited) =>
        this.requests.embed(this.embedder, [head(query, MAX_QUERY_CHARS)], {
          signal: limited,
          charge: (tokens) => budget.charge(turn, tokens),
        }),
      )
      this.outage = undefined
      if (vector?.length === space.file.dimensions) return await space.nearest(vector)
      // The model has changed under its name.
      this.work = this.work.then(() => space.file.clear()).catch((error) => this.fail(error))
      this.resume()
    } catch (error) {
      signal.throwIfAborted()
      const reason = messageOf(error)
      if (!this.outage) log.warn('embedding-failed', { agent: this.agent.name, reason })
      // One member's refused question must not switch the search off for all.
      this.outage = { reason, at: error instanceof TextRefused ? 0 : now() }
    }
    return []
  }

  private load(): Promise<unknown> {
    if (!this.isStale) return this.loaded
    this.isStale = false
    const read = async (): Promise<void> => {
      const { dataDir, passagesOf } = this.parts
      // The old passages may be ones that the author has taken out.
      this.space = undefined
      try {
        this.file ??= await VectorFile.open(join(dataDir, VECTORS_FOLDER, this.fileName))
        this.space = await Space.of(this.file, await passagesOf(this.agent.name))
      } catch (error) {
        this.isStale = true
        throw error
      }
    }
    return (this.loaded = this.loaded.then(read, read))
  }

  private async catchUp(): Promise<void> {
    const { signal } = this.stopper
    signal.throwIfAborted()
    await this.load()
    const { space } = this
    if (!space?.entries.length) return
    await space.file.keep(new Set(space.entries.map(({ key }) => key)))
    const missing = new Map(space.missing().map((it) => [it.key, it]))
    const fresh = [...missing.values()].filter(({ key }) => !this.refused.has(key))
    const batches = Array.from({ length: Math.ceil(fresh.length / BATCH_SIZE) }, (_, at) =>
      fresh.slice(at * BATCH_SIZE, (at + 1) * BATCH_SIZE),
    )
    const doubtful = [...this.refused].flatMap((key) => missing.get(key) ?? []).map((it) => [it])
    for (const batch of [...batches, ...doubtful]) {
      // An edit has queued another run.
      if (space !== this.space || this.isStale) return
      if (await this.isOverShare()) return this.pause({ kind: 'budget' })
      await this.embed(space, batch)
    }
    this.holdUp = undefined
  }

  private async embed(space: Space, batch: Entry[]): Promise<void> {
    const { signal } = this.stopper
    const { agent } = this
    const charge = (tokens: Tokens): void => {
      this.parts.spend.charge({ agent }, tokens.charged, tokens)
      this.parts.recorder.writeAside({
        agent: agent.name,
        channel: NO_CHAT,
        origin: 'background',
        tokens,
      })
    }
    const texts = batch.map(({ passage }) => embeddedText(passage))
    try {
      signal.throwIfAborted()
      const vectors = await this.requests.embed(this.embedder, texts, { signal, charge })
      const { dimensions } = space.file
      await space.file.add(vectors.map((vector, at) => [(batch[at] as Entry).key, vector]))
      // The earlier vectors were dropped, and need another run.
      if (dimensions && dimensions !== space.file.dimensions) this.resume()
      this.holdUp = undefined
      this.pauseMs = REST_MS
    } catch (error) {
      if (!(error instanceof TextRefused)) throw error
      if (batch.length === 1) {
        const { key } = batch[0] as Entry
        this.refused.delete(key)
        this.refused.add(key)
        throw error
      }
      for (const entry of batch) await this.embed(space, [entry])
    }
  }

  private async isOverShare(): Promise<boolean> {
    const caps = await this.parts.spend.useOfCaps({ agent: this.agent })
    return caps.some(({ used, cap }) => used >= cap * SHARE_OF_CAP)
  }

  private fail(error: unknown): void {
    if (this.stopper.signal.aborted) return
    const reason = messageOf(error)
    if (!this.holdUp) this.parts.log.warn('embedding-failed', { agent: this.agent.name, reason })
    this.pause({ kind: 'failed', reason })
  }

  private pause(holdUp: AgentVectors['holdUp']): void {
    this.holdUp = holdUp
    clearTimeout(this.retry)
    this.retry = setTimeout(() => this.resume(), this.pauseMs).unref()
    this.pauseMs = Math.min(2 * this.pauseMs, MAX_PAUSE_MS)
  }
}
