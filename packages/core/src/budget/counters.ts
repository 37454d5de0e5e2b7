import { $, type Context } from 'koishi'
import { LRUCache } from 'lru-cache'
import { KeyedLock } from '../util/keyed-lock'
import { dayIn, daysBefore } from './days'

/** How old the figures of other processes may be. */
const FRESH_MS = 3000
const RETRY_MS = 2000
const MAX_REMEMBERED = 10_000
const KEEP_DAYS = 90

/** Names one row: a day's total, or the mark that a notice was given. */
export interface Counter {
  id: string
  /** The `storageKey` of its name. */
  agent: string
  scope: 'agent' | 'channel' | 'member' | 'notice'
  day: string
  timezone: string
}

export interface SpendRow extends Counter {
  tokens: number
}

declare module 'koishi' {
  interface Tables {
    agentdir_spend: SpendRow
  }
}

// The SQLite driver adds by reading and then writing. The locks are the module's, because after a
// reload the old instance is still writing.
const rowLocks = new KeyedLock()

/** Totals in the database, which count at once and are written behind. */
export class Counters {
  private readonly stored = new LRUCache<string, { tokens: number; readAt: number }>({
    max: MAX_REMEMBERED,
  })
  private readonly claimed = new LRUCache<string, true>({ max: MAX_REMEMBERED })
  private readonly unwritten = new Map<string, SpendRow>()
  private writing?: Promise<void>
  private retry?: NodeJS.Timeout
  private readonly failing = new Set<'read' | 'write'>()
  private prunedOn?: string
  private closed = false

  constructor(
    private readonly ctx: Context,
    private readonly options: { now(): number; onError(error: unknown): void },
  ) {
    ctx.model.extend(
      'agentdir_spend',
      {
        id: 'char(32)',
        agent: 'char(32)',
        scope: 'string(16)',
        day: 'char(10)',
        timezone: 'string(64)',
        tokens: { type: 'double', initial: 0 },
      },
      { primary: 'id', indexes: ['agent', 'day'] },
    )
  }

  add(counter: Counter, tokens: number): void {
    const row = this.unwritten.get(counter.id) ?? { ...counter, tokens: 0 }
    row.tokens += tokens
    this.unwritten.set(row.id, row)
    if (!this.retry) void this.flush()
  }

  /** While the database fails, this is the last known figure plus what was added since. */
  async total(id: string): Promise<number> {
    if (!this.isFresh(id)) await rowLocks.run(id, () => this.refresh(id))
    return (this.stored.get(id)?.tokens ?? 0) + (this.unwritten.get(id)?.tokens ?? 0)
  }

  /** True for the one caller, in any process, that creates the row. */
  claim(counter: Counter): Promise<boolean> {
    const { id } = counter
    return rowLocks.run(id, async () => {
      if (this.claimed.has(id)) return false
      this.claimed.set(id, true)
      try {
        return await this.create(counter)
      } catch (error) {
        // A notice repeated after a restart is better than a silence that nobody explains.
        this.options.onError(error)
        return true
      }
    })
  }

  /** The totals of one agent or of all, by day, from the day `since` on. */
  async sums(since: string, agent?: string): Promise<Map<string, number>> {
    await this.flush()
    const rows = await this.ctx.database
      .select('agentdir_spend', { scope: 'agent', day: { $gte: since }, ...(agent && { agent }) })
      .groupBy('day', { tokens: (row) => $.sum(row.tokens) })
      .execute()
    return new Map(rows.map(({ day, tokens }) => [day, tokens]))
  }

  async close(): Promise<void> {
    this.closed = true
    this.failing.clear()
    await this.flush()
  }

  private isFresh(id: string): boolean {
    const known = this.stored.get(id)
    return known !== undefined && Math.abs(this.options.now() - known.readAt) < FRESH_MS
  }

  private async refresh(id: string): Promise<void> {
    if (this.isFresh(id)) return
    let tokens = this.stored.get(id)?.tokens ?? 0
    try {
      const [row] = await this.ctx.database.get('agentdir_spend', { id }, ['tokens'])
      tokens = row?.tokens ?? 0
      this.failing.delete('read')
    } catch (error) {
      this.reportOnce('read', error)
    }
    this.stored.set(id, { tokens, readAt: this.options.now() })
  }

  private async create(counter: Counter): Promise<boolean> {
    const { database } = this.ctx
    const exists = async (): Promise<boolean> =>
      (await database.get('agentdir_spend', { id: counter.id }, ['id'])).length > 0

    if (await exists()) return false
    try {
      await database.create('agentdir_spend', { ...counter, tokens: 0 })
      return true
    } catch (error) {
      // Drivers word a duplicate key differently, so look whether that is what happened.
      if (await exists()) return false
      throw error
    }
  }

  private flush(): Promise<void> {
    clearTimeout(this.retry)
    this.retry = undefined
    return (this.writing ??= this.writeAll())
  }

  private async writeAll(): Promise<void> {
    // Koishi drops its database without waiting for plugins, so a write cannot be put off for long.
    await new Promise(setImmediate)
    try {
      // A map's iterator also visits what is added meanwhile.
      for (const row of this.unwritten.values()) {
        await rowLocks.run(row.id, () => this.write(row))
      }
      this.failing.delete('write')
    } catch (error) {
      this.reportOnce('write', error)
      if (!this.closed) this.retry = setTimeout(() => void this.flush(), RETRY_MS).unref()
    } finally {
      this.writing = undefined
    }
  }

  /** One row at a time, so that a retry never repeats the half of a batch that went through. */
  private async write(pending: SpendRow): Promise<void> {
    await this.pruneDaily()
    const { id, tokens } = pending
    await this.ctx.database.upsert('agentdir_spend', (row) => [
      { ...pending, tokens: $.add(row.tokens, tokens) },
    ])
    const known = this.stored.peek(id)
    if (known) known.tokens += tokens
    pending.tokens -= tokens
    // What was added meanwhile goes to the back of the line.
    this.unwritten.delete(id)
    if (pending.tokens > 0) this.unwritten.set(id, pending)
  }

  private async pruneDaily(): Promise<void> {
    const today = dayIn('UTC', this.options.now())
    if (this.prunedOn === today) return
    this.prunedOn = today
    const day = { $lt: daysBefore(today, KEEP_DAYS) }
    await this.ctx.database.remove('agentdir_spend', { day })
  }

  private reportOnce(action: 'read' | 'write', cause: unknown): void {
    if (this.failing.has(action)) return
    this.failing.add(action)
    this.options.onError(new Error(`cannot ${action} the token spend in the database`, { cause }))
  }
}
