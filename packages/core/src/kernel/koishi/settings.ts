import type { Context } from 'koishi'
import { storageKey } from './channel'
import type { StoredVariable } from '../grants/variables'
import type { Topic } from './topics'
import { KeyedLock } from '../util/keyed-lock'

/** What is stored, by kind. */
interface Values {
  /** By channel: the agent's name, or '' for a channel that is to have none. */
  binding: string
  /** By request: the name of the agent that it was approved for. */
  grant: string
  /** By agent and name: a value for `env()`. */
  variable: StoredVariable
  /** By channel: until when, in milliseconds. */
  mute: number
  /** By channel. */
  pause: true
  /** By agent and schedule: when and where it is due, and since when that has been so. */
  schedule: { times: string; since: number }
  /** By job. Slots from before it was resumed are not missed. */
  'schedule-pause': { paused: boolean; at: number }
}

export type SettingKind = keyof Values

export const TOPIC_OF_SETTING: Record<SettingKind, Topic> = {
  binding: 'bindings',
  grant: 'grants',
  variable: 'grants',
  mute: 'holds',
  pause: 'holds',
  schedule: 'schedules',
  'schedule-pause': 'schedules',
}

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
  private readonly lock = new KeyedLock()

  constructor(
    private readonly ctx: Context,
    private readonly onChange: (kind: SettingKind) => void,
  ) {
    ctx.model.extend(
      'agentdir_setting',
      { id: 'char(32)', kind: 'string(32)', key: 'text', value: 'text' },
      { primary: 'id' },
    )
  }

  get<Kind extends SettingKind>(kind: Kind, key: string): Values[Kind] | undefined {
    const row = this.rows.get(`${kind}:${key}`)
    return row && JSON.parse(row.value)
  }

  entries<Kind extends SettingKind>(kind: Kind): [string, Values[Kind]][] {
    const rows = [...this.rows.values()].filter((row) => row.kind === kind)
    return rows.map(({ key, value }) => [key, JSON.parse(value)])
  }

  async set<Kind extends SettingKind>(kind: Kind, key: string, value: Values[Kind]): Promise<void> {
    const row = { id: storageKey(kind, key), kind, key, value: JSON.stringify(value) }
    await this.refresh(() => this.ctx.database.upsert('agentdir_setting', [row]))
  }

  async delete(kind: SettingKind, key: string): Promise<void> {
    const id = storageKey(kind, key)
    await this.refresh(() => this.ctx.database.remove('agentdir_setting', { id }))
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
      for (const kind of new Set(changed.map(([, row]) => row.kind))) this.onChange(kind)
    })
  }
}
