import { type Context, Time } from 'koishi'
import { createUnlessTaken } from '../../kernel/util/database'

const FORMAT_VERSION = 1
/** What has not been saved for this long is of a feed or a channel that is gone. */
export const KEEP_MS = 90 * Time.day
const LONG_TEXT = { type: 'text', length: 2 * 1024 * 1024 } as const

interface FeedRow {
  id: string
  version: number
  revision: number
  savedAt: number
  /** JSON. */
  value: string
}

declare module 'koishi' {
  interface Tables {
    agentdir_feed: FeedRow
  }
}

/** A value as it was read. Revision 0 is of one that has never been saved. */
export interface Stored<Value> extends Pick<FeedRow, 'id' | 'revision' | 'savedAt'> {
  value: Value
}

/** What is known of each feed, and how far each channel has got. Of two processes that save, one wins. */
export class FeedStore {
  private prunedAt = -Infinity

  constructor(
    private readonly ctx: Context,
    private readonly now: () => number,
  ) {
    ctx.model.extend(
      'agentdir_feed',
      {
        id: 'char(32)',
        version: 'unsigned',
        revision: 'unsigned',
        savedAt: 'double',
        value: LONG_TEXT,
      },
      { primary: 'id' },
    )
  }

  async read<Value>(id: string, initial: Value): Promise<Stored<Value>> {
    const [row] = await this.ctx.database.get('agentdir_feed', { id })
    return row ? storedOf(row) : { id, revision: 0, savedAt: 0, value: initial }
  }

  /** Those of them that have been saved, in one query. */
  async readSaved<Value>(id: string[]): Promise<Stored<Value>[]> {
    return (await this.ctx.database.get('agentdir_feed', { id })).map(storedOf<Value>)
  }

  /**
   * Nothing if another process has saved since `from` was read. SQLite's driver reads and then
   * writes, so one process must not save a row twice at once: `Follower.alone` sees to that.
   */
  async save<Value>(from: Stored<Value>, value: Value): Promise<Stored<Value> | undefined> {
    const { database } = this.ctx
    const { id, revision } = from
    const stamp = { revision: revision + 1, savedAt: this.now() }
    const fields = { ...stamp, version: FORMAT_VERSION, value: JSON.stringify(value) }
    const isSaved =
      revision > 0
        ? (await database.set('agentdir_feed', { id, revision }, fields)).matched === 1
        : await createUnlessTaken(
            database.create('agentdir_feed', { id, ...fields }),
            async () => (await database.get('agentdir_feed', { id }, ['id'])).length > 0,
          )
    return isSaved ? { id, ...stamp, value } : undefined
  }

  /** Does nothing more often than once a day. */
  async prune(): Promise<void> {
    const now = this.now()
    if (Math.abs(now - this.prunedAt) < Time.day) return
    this.prunedAt = now
    await this.ctx.database.remove('agentdir_feed', { savedAt: { $lt: now - KEEP_MS } })
  }
}

function storedOf<Value>(row: FeedRow): Stored<Value> {
  if (row.version !== FORMAT_VERSION) {
    throw new Error(`a newer agentdir has stored a feed in format ${row.version}`)
  }
  return { ...row, value: JSON.parse(row.value) }
}
