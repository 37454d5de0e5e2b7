import { randomUUID } from 'node:crypto'
import { $, type Context, type Query } from 'koishi'
import type { Paging, TaskPage } from '../../kernel/jobs/paging'
import { storageKey } from '../../kernel/koishi/channel'
import { createUnlessTaken } from '../../kernel/util/database'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { ToolError } from '../../kernel/util/tool-errors'

/** Well inside the 64 KiB of a MySQL `text`. */
export const MAX_VALUE_BYTES = 32 * 1024
const MAX_KEYS = 10_000
const MAX_TOTAL_BYTES = 4 * 1024 * 1024

export const MAX_KEY_CHARS = 200

export interface StateRow {
  /** A hash, because MySQL would compare the key itself without regard to case. */
  id: string
  agent: string
  place: string
  member: string
  key: string
  /** JSON. */
  value: string
  size: number
  revision: string
}

declare module 'koishi' {
  interface Tables {
    agentdir_state: StateRow
  }
}

/** A set of keys. The quota is the place's, which a channel shares with its members. */
export interface Space {
  /** Its id. */
  agent: string
  place: string
  /** Empty for the place's own keys. */
  member: string
}

export interface StateKey extends Space {
  key: string
}

/** For a key that is not set, `value` is undefined and `revision` is null. */
export interface Stored {
  value: unknown
  revision: string | null
}

/** What scripts remember, in Koishi's database. */
export class StateStore {
  // The SQLite driver reads and then writes, so a filter on the revision is not enough there.
  private readonly locks = new KeyedLock()

  constructor(private readonly ctx: Context) {
    ctx.model.extend(
      'agentdir_state',
      {
        id: 'char(32)',
        agent: 'string',
        place: 'char(32)',
        member: 'string',
        key: 'string',
        value: 'text',
        size: 'unsigned',
        revision: 'char(36)',
      },
      { primary: 'id', indexes: ['place'] },
    )
  }

  async get(space: Space, key: string): Promise<Stored> {
    const [row] = await this.ctx.database.get('agentdir_state', { id: idOf(space, key) })
    if (!row) return { value: undefined, revision: null }
    return { value: JSON.parse(row.value), revision: row.revision }
  }

  async list({ place, member }: Space, prefix: string): Promise<Record<string, unknown>> {
    const rows = await this.ctx.database.get('agentdir_state', { place, member })
    const entries = rows
      .filter((row) => row.member === member && row.key.startsWith(prefix))
      .sort((a, b) => (a.key < b.key ? -1 : 1))
      .map((row) => [row.key, JSON.parse(row.value)])
    return Object.fromEntries(entries)
  }

  async page(
    query: Query<StateRow>,
    { offset, limit }: Omit<Paging, 'filter'>,
  ): Promise<TaskPage<StateRow>> {
    const { database } = this.ctx
    const sort = { place: 'asc', member: 'asc', key: 'asc' } as const
    return {
      items: await database.get('agentdir_state', query, { sort, offset, limit }),
      total: await database.eval('agentdir_state', (row) => $.count(row.id), query),
    }
  }

  /** Looks through every agent and channel. */
  keysWhere(query: Query.Expr<StateKey>): Promise<StateKey[]> {
    return this.ctx.database.get('agentdir_state', query, ['agent', 'place', 'member', 'key'])
  }

  async delete(space: Space, key: string): Promise<void> {
    await this.change(space, key, () => ({ value: undefined }))
  }

  /**
   * Stores what `decide` makes of the present value, atomically, also between processes. An
   * undefined `value` deletes the key; no answer at all leaves it as it is.
   */
  change(
    space: Space,
    key: string,
    decide: (current: Stored) => { value: unknown } | undefined,
  ): Promise<Stored & { swapped: boolean }> {
    return this.locks.run(space.place, async () => {
      // A round is lost only to another process that got its own change in.
      for (;;) {
        const current = await this.get(space, key)
        const next = decide(current)
        if (!next) return { ...current, swapped: false }

        const revision = next.value === undefined ? null : randomUUID()
        const stored = { value: next.value, revision }
        if (!(await this.swap(space, key, current, stored))) continue
        this.ctx.emit('agentdir/changed', 'state')
        return { ...stored, swapped: true }
      }
    })
  }

  private async swap(space: Space, key: string, from: Stored, to: Stored): Promise<boolean> {
    const { database } = this.ctx
    const id = idOf(space, key)
    if (to.revision === null) {
      if (from.revision === null) return true
      return (
        (await database.remove('agentdir_state', { id, revision: from.revision })).matched === 1
      )
    }

    const value = JSON.stringify(to.value)
    const update = { value, size: Buffer.byteLength(key + value), revision: to.revision }
    await this.checkRoom(space, id, update.size)
    if (from.revision !== null) {
      const filter = { id, revision: from.revision }
      return (await database.set('agentdir_state', filter, update)).matched === 1
    }
    return createUnlessTaken(
      database.create('agentdir_state', { id, ...space, key, ...update }),
      async () => (await this.get(space, key)).revision !== null,
    )
  }

  private async checkRoom({ place }: Space, id: string, size: number): Promise<void> {
    if (size > MAX_VALUE_BYTES) {
      throw new ToolError(`a value may have ${MAX_VALUE_BYTES} bytes as JSON; this has ${size}`)
    }
    const { database } = this.ctx
    const others = { place, id: { $ne: id } }
    const keys = await database.eval('agentdir_state', (row) => $.count(row.id), others)
    const bytes = await database.eval('agentdir_state', (row) => $.sum(row.size), others)
    if (keys >= MAX_KEYS || Number(bytes) + size > MAX_TOTAL_BYTES) {
      throw new ToolError(
        `the state is full: its quota is ${MAX_KEYS} keys and ${MAX_TOTAL_BYTES} bytes. ` +
          'Delete keys that are no longer needed.',
      )
    }
  }
}

function idOf({ place, member }: Space, key: string): string {
  return storageKey(place, member, key)
}
