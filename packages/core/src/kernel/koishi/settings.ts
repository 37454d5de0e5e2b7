import type { Context } from 'koishi'
import { createUnlessTaken } from '../util/database'
import { KeyedLock } from '../util/keyed-lock'
import { storageKey } from './channel'
import type { Topic } from './events'

/** The settings of one kind, by key. */
export interface SettingsOf<Value> {
  get(key: string): Value | undefined
  entries(): [string, Value][]
  set(key: string, value: Value): Promise<void>
  /** Sets it unless what the database has will do. Of several that race, in any process, the first wins. */
  setUnless(key: string, value: Value, willDo: (stored: Value) => boolean): Promise<void>
  delete(key: string): Promise<void>
}

/** Each has one owner, which opens it. */
type SettingKind =
  | 'binding'
  | 'overrides'
  | 'grant'
  | 'grant-install'
  | 'variable'
  | 'mute'
  | 'pause'
  | 'schedule'
  | 'schedule-pause'
  | 'chat-cleared'
  | 'unattended'

interface SettingRow {
  /** A hash of kind and key, because MySQL would compare those without regard to case. */
  id: string
  kind: SettingKind
  key: string
  /** JSON. */
  value: string
}

declare module 'koishi' {
  interface Tables {
    agentdir_setting: SettingRow
  }
}

/** Small settings that processes share. Every message asks for some, so all are held in memory. */
export class Settings {
  private rows = new Map<string, SettingRow>()
  private readonly followers = new Map<string, () => void>()
  private readonly lock = new KeyedLock()

  constructor(private readonly ctx: Context) {
    ctx.model.extend(
      'agentdir_setting',
      { id: 'char(32)', kind: 'string(32)', key: 'text', value: 'text' },
      { primary: 'id' },
    )
  }

  /** Opens a kind for its one owner. Any change to it calls `onChange`, and then announces `topic`. */
  open<Value>(kind: SettingKind, topic: Topic, onChange?: () => void): SettingsOf<Value> {
    const { ctx } = this
    this.followers.set(kind, () => {
      onChange?.()
      ctx.emit('agentdir/changed', topic)
    })
    const rowOf = (key: string, value: Value): SettingRow => {
      return { id: storageKey(kind, key), kind, key, value: JSON.stringify(value) }
    }
    return {
      get: (key) => {
        const row = this.rows.get(`${kind}:${key}`)
        return row && JSON.parse(row.value)
      },
      entries: () => {
        const rows = [...this.rows.values()].filter((row) => row.kind === kind)
        return rows.map(({ key, value }) => [key, JSON.parse(value)])
      },
      set: (key, value) => {
        const row = rowOf(key, value)
        return this.refresh(() => ctx.database.upsert('agentdir_setting', [row]))
      },
      setUnless: (key, value, willDo) =>
        this.refresh(() => this.writeUnless(rowOf(key, value), willDo)),
      delete: (key) =>
        this.refresh(() => ctx.database.remove('agentdir_setting', { id: storageKey(kind, key) })),
    }
  }

  /** Reads the table again, which other processes may have written too. */
  refresh(write?: () => Promise<unknown>): Promise<void> {
    // One at a time, so that a slow reading cannot overwrite a newer one.
    return this.lock.run('table', async () => {
      await write?.()
      const stored = await this.ctx.database.get('agentdir_setting', {})
      const before = this.rows
      const after = new Map(stored.map((row) => [`${row.kind}:${row.key}`, row]))
      this.rows = after

      const changed = [...before, ...after].filter(
        ([key]) => before.get(key)?.value !== after.get(key)?.value,
      )
      for (const kind of new Set(changed.map(([, row]) => row.kind))) this.followers.get(kind)?.()
    })
  }

  private async writeUnless<Value>(
    row: SettingRow,
    willDo: (stored: Value) => boolean,
  ): Promise<void> {
    const { database } = this.ctx
    const read = async () => (await database.get('agentdir_setting', { id: row.id }))[0]
    const stored = await read()
    if (!stored) {
      await createUnlessTaken(
        database.create('agentdir_setting', row),
        async () => !!(await read()),
      )
    } else if (!willDo(JSON.parse(stored.value))) {
      await database.set(
        'agentdir_setting',
        { id: row.id, value: stored.value },
        { value: row.value },
      )
    }
  }
}
