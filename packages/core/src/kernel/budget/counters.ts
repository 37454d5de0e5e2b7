import { $, type Context } from 'koishi'
import { LRUCache } from 'lru-cache'
import { createUnlessTaken } from '../util/database'
import { KeyedLock } from '../util/keyed-lock'
import { dayIn, daysBefore } from '../util/time'
import { Backlog, type Counter, type SpendRow } from './backlog'

/** How old the figures of other processes may be. */
const FRESH_MS = 3000
/** How long charges are gathered for a commit, where other processes may be waiting for them. */
const WRITE_AFTER_MS = 2000
/** Nobody shares a SQLite file, and each row that is written holds the whole process up. */
const WRITE_SQLITE_AFTER_MS = 10_000
const ROWS_PER_COMMIT = 100
const MAX_REMEMBERED = 2000
const KEEP_DAYS = 90

declare module 'koishi' {
  interface Tables {
    agentdir_spend: SpendRow
  }
}

export interface CountersOptions {
  /** Where charges are kept until the database has them. */
  folder: string
  now(): number
  onError(error: unknown): void
}

type Action = 'read' | 'write' | 'keep'

// The SQLite driver adds by reading and then writing. The locks are the module's, because after a
// reload the old instance is still writing.
const locks = new KeyedLock()

function isSqlite(database: Context['database']): boolean {
  return /sqlite/i.test(database.select('agentdir_spend').driver.constructor.name)
}

/** The connection of Koishi's SQLite driver. */
interface Sqlite {
  run(sql: string): unknown
}

/**
 * All or none, so that a retry never repeats half of a batch. Only SQLite needs a transaction for
 * that. Neither driver's own may be used: MySQL's never ends if it finds no connection, and SQLite's
 * never ends, nor lets another begin, if the disk is full.
 */
async function addAll(database: Context['database'], batch: SpendRow[]): Promise<void> {
  const upsert = async (): Promise<void> => {
    await database.upsert('agentdir_spend', (row) =>
      batch.map((charge) => ({ ...charge, tokens: $.add(row.tokens, charge.tokens) })),
    )
  }
  if (!isSqlite(database)) return upsert()

  const { db } = database.select('agentdir_spend').driver as unknown as { db: Sqlite }
  db.run('BEGIN')
  try {
    await upsert()
    db.run('COMMIT')
  } catch (error) {
    try {
      db.run('ROLLBACK')
    } catch {
      // After a fault of the disk, SQLite has rolled back by itself.
    }
    throw error
  }
}

/** Totals in the database, which count at once and are written behind. */
export class Counters {
  private readonly stored = new LRUCache<string, { tokens: number; readAt: number }>({
    max: MAX_REMEMBERED,
  })
  private readonly claimed = new LRUCache<string, true>({ max: MAX_REMEMBERED })
  private readonly backlog: Backlog
  private readonly recovered: Promise<void>
  private timer?: NodeJS.Timeout
  private writeAfterMs = WRITE_AFTER_MS
  private readonly failing = new Set<Action>()
  private prunedOn?: string
  private closed = false

  constructor(
    private readonly ctx: Context,
    private readonly options: CountersOptions,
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
    this.backlog = new Backlog(options.folder, (error) => this.reportOnce('keep', error))
    this.recovered = this.exclusively(async () => this.backlog.adoptOrphans())
    this.flushSoon()
  }

  add(rows: SpendRow[]): void {
    this.backlog.add(rows)
    this.flushSoon()
  }

  /** While the database fails, these are the last known figures plus what was added since. */
  async totals(ids: string[]): Promise<number[]> {
    await this.recovered
    if (!ids.every((id) => this.isFresh(id))) await this.exclusively(() => this.refresh(ids))
    return ids.map((id) => (this.stored.get(id)?.tokens ?? 0) + this.backlog.tokensOf(id))
  }

  /** True for the one caller, in any process, that creates the row. */
  claim(counter: Counter): Promise<boolean> {
    const { id } = counter
    return this.exclusively(async () => {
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

  /** The totals of one agent or of all, by day, zone and scope, from the day `since` on. */
  async sums(since: string, agent?: string): Promise<Omit<SpendRow, 'id' | 'agent'>[]> {
    await this.flush()
    return this.ctx.database
      .select('agentdir_spend', { day: { $gte: since }, ...(agent && { agent }) })
      .groupBy(['day', 'timezone', 'scope'], { tokens: (row) => $.sum(row.tokens) })
      .execute()
  }

  /** Every total from the day `since` on. */
  async rows(since: string): Promise<SpendRow[]> {
    await this.flush()
    return this.ctx.database.get('agentdir_spend', { day: { $gte: since } })
  }

  /** What the database no longer takes stays in the backlog's file, for the next start. */
  close(): Promise<void> {
    this.closed = true
    clearTimeout(this.timer)
    return this.exclusively(async () => {
      while (await this.writeBatch());
      this.backlog.release()
    })
  }

  private exclusively<T>(task: () => Promise<T>): Promise<T> {
    return locks.run(this.options.folder, task)
  }

  private isFresh(id: string): boolean {
    const known = this.stored.get(id)
    return known !== undefined && Math.abs(this.options.now() - known.readAt) < FRESH_MS
  }

  private async refresh(ids: string[]): Promise<void> {
    const stale = ids.filter((id) => !this.isFresh(id))
    if (stale.length === 0) return
    let totals = new Map(stale.map((id) => [id, this.stored.get(id)?.tokens]))
    try {
      const rows = await this.ctx.database.get('agentdir_spend', { id: stale }, ['id', 'tokens'])
      totals = new Map(rows.map(({ id, tokens }) => [id, tokens]))
      this.failing.delete('read')
    } catch (error) {
      this.reportOnce('read', error)
    }
    const readAt = this.options.now()
    for (const id of stale) this.stored.set(id, { tokens: totals.get(id) ?? 0, readAt })
  }

  private async create(counter: Counter): Promise<boolean> {
    const { database } = this.ctx
    const exists = async (): Promise<boolean> =>
      (await database.get('agentdir_spend', { id: counter.id }, ['id'])).length > 0

    if (await exists()) return false
    return createUnlessTaken(database.create('agentdir_spend', { ...counter, tokens: 0 }), exists)
  }

  private flushSoon(): void {
    if (!this.closed) this.timer ??= setTimeout(() => void this.flush(), this.writeAfterMs).unref()
  }

  /** Writes what is there now, and lets messages pass between the commits. */
  private async flush(): Promise<void> {
    clearTimeout(this.timer)
    this.timer = undefined
    await this.recovered
    for (let left = this.backlog.size; left > 0; left -= ROWS_PER_COMMIT) {
      await new Promise(setImmediate)
      if (this.closed || !(await this.exclusively(() => this.writeBatch()))) break
    }
    if (this.backlog.size > 0) this.flushSoon()
  }

  /** Resolves to whether it wrote any. */
  private async writeBatch(): Promise<boolean> {
    const batch = this.backlog.oldest(ROWS_PER_COMMIT)
    if (batch.length === 0) return false
    try {
      await this.pruneDaily()
      const { database } = this.ctx
      this.writeAfterMs = isSqlite(database) ? WRITE_SQLITE_AFTER_MS : WRITE_AFTER_MS
      await addAll(database, batch)
    } catch (error) {
      // Koishi drops its database without waiting for plugins, so this is usual at a stop.
      if (!this.closed) this.reportOnce('write', error)
      return false
    }
    this.failing.delete('write')
    for (const { id, tokens } of batch) {
      const known = this.stored.peek(id)
      if (known) known.tokens += tokens
    }
    this.backlog.remove(batch)
    return true
  }

  private async pruneDaily(): Promise<void> {
    const today = dayIn('UTC', this.options.now())
    if (this.prunedOn === today) return
    this.prunedOn = today
    const day = { $lt: daysBefore(today, KEEP_DAYS) }
    await this.ctx.database.remove('agentdir_spend', { day })
  }

  private reportOnce(action: Action, cause: unknown): void {
    if (this.failing.has(action)) return
    this.failing.add(action)
    const place = action === 'keep' ? this.options.folder : 'the database'
    this.options.onError(new Error(`cannot ${action} the token spend in ${place}`, { cause }))
  }
}
