import { nextRun } from '@agentdir/directory'
import { $, type Context, type Query } from 'koishi'
import { type Ids, withId, withName } from '../../kernel/agents/ids'
import { pageByName, type Paging, type TaskPage } from '../../kernel/jobs/paging'
import type { Channel } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { ToolError } from '../../kernel/util/tool-errors'
import type { Repeat } from './when'

const SOONEST = { dueAt: 'asc', id: 'asc' } as const

export interface Reminder {
  id: number
  /** The `place` of the turn that made it: one agent in one channel. */
  place: string
  agent: string
  channel: Channel
  memberId: string
  memberName: string
  text: string
  /** Whether the model is to act on the text, which otherwise is posted as it is. */
  isTask: boolean
  dueAt: number
  repeat: Repeat
  /** Empty for a reminder that is due once. */
  cron: string
  timezone: string
  /** How often the platform has refused it. */
  failures: number
  /** By the operator. */
  paused: boolean
}

declare module 'koishi' {
  interface Tables {
    agentdir_reminder: Reminder
  }
}

/** There is no telling which of several speakers asked the model for something. */
export function isOwn({ caller, joiners }: Turn, { memberId }: Reminder): boolean {
  return caller?.id === memberId && joiners.length === 0
}

/** A member can change or cancel their own, and an admin any of this channel. */
export function mayChange(turn: Turn, reminder: Reminder): boolean {
  return isOwn(turn, reminder) || Boolean(turn.leastCaller?.isAdmin)
}

/** The reminders that are still to come, in Koishi's database. */
export class ReminderStore {
  private readonly locks = new KeyedLock()

  constructor(
    private readonly ctx: Context,
    private readonly ids: Ids,
  ) {
    ctx.model.extend(
      'agentdir_reminder',
      {
        id: 'unsigned',
        place: 'char(32)',
        agent: 'string',
        channel: 'json',
        memberId: 'string',
        memberName: 'string',
        text: 'text',
        isTask: 'boolean',
        dueAt: 'double',
        repeat: 'string(16)',
        cron: 'string',
        timezone: 'string',
        failures: 'unsigned',
        paused: 'boolean',
      },
      { autoInc: true, indexes: ['place', 'dueAt'] },
    )
  }

  /** Soonest first. */
  in({ place }: Turn): Promise<Reminder[]> {
    return this.find({ place })
  }

  /** A member's, in all channels. */
  async of(platform: string, memberId: string): Promise<Reminder[]> {
    const all = await this.find({ memberId })
    return all.filter((it) => it.memberId === memberId && it.channel.platform === platform)
  }

  /** Of all channels, soonest first. */
  page(paging: Paging): Promise<TaskPage<Reminder>> {
    const { database } = this.ctx
    return pageByName(this.ids, paging, async ({ filter, offset, limit }) => ({
      items: await database.get('agentdir_reminder', filter, { sort: SOONEST, offset, limit }),
      total: await database.eval('agentdir_reminder', (row) => $.count(row.id), filter),
    }))
  }

  async get(id: number): Promise<Reminder | undefined> {
    const [reminder] = await this.find({ id })
    return reminder
  }

  /** Soonest first. */
  async dueBy(time: number): Promise<Reminder[]> {
    const due = await this.find({ dueAt: { $lte: time } })
    return due.filter(({ paused }) => !paused)
  }

  /** Throws a ToolError when the member or the channel has no room for another. */
  add(
    turn: Turn,
    fields: Omit<Reminder, 'id' | 'place' | 'agent' | 'channel' | 'failures' | 'paused'>,
  ): Promise<Reminder> {
    const { place, agent, channel } = turn
    const { perMember = 0, perChannel = 0 } = agent.reminders ?? {}
    return this.locks.run(place, async () => {
      const all = await this.in(turn)
      if (all.filter(({ memberId }) => memberId === fields.memberId).length >= perMember) {
        throw new ToolError(`a member may have ${perMember} reminders; they must cancel one first`)
      }
      if (all.length >= perChannel) {
        throw new ToolError(`this channel has its limit of ${perChannel} reminders`)
      }
      const reminder = { ...fields, place, agent: agent.id, channel }
      const created = this.ctx.database.create('agentdir_reminder', reminder)
      return withName(this.ids, await this.announced(created))
    })
  }

  /** Gives it as it then stands, or nothing if it is gone. */
  async change(id: number, fields: Partial<Omit<Reminder, 'id'>>): Promise<Reminder | undefined> {
    await this.announced(this.ctx.database.set('agentdir_reminder', { id }, fields))
    return this.get(id)
  }

  async cancel(turn: Turn, id: number): Promise<'cancelled' | 'unknown' | 'not-yours'> {
    const reminder = (await this.in(turn)).find((other) => other.id === id)
    if (!reminder) return 'unknown'
    if (!mayChange(turn, reminder)) return 'not-yours'
    await this.remove(reminder)
    return 'cancelled'
  }

  async remove({ id }: Reminder): Promise<void> {
    await this.announced(this.ctx.database.remove('agentdir_reminder', { id }))
  }

  /** A repeating one does not make up for the times that it was paused over. */
  async setPaused(reminder: Reminder, paused: boolean, now: number): Promise<void> {
    const { id, cron, dueAt } = reminder
    if (reminder.paused && cron && dueAt <= now)
      await this.advance(reminder, nextRun(reminder, now))
    await this.announced(this.ctx.database.set('agentdir_reminder', { id }, { paused }))
  }

  /** Adds a single further try of a reminder that the platform refused. */
  async retryAt({ id, failures, ...reminder }: Reminder, dueAt: number): Promise<void> {
    const retry = { dueAt, repeat: 'once', cron: '', failures: failures + 1 } as const
    await this.announced(
      this.ctx.database.create('agentdir_reminder', { ...withId(this.ids, reminder), ...retry }),
    )
  }

  /** Moves a reminder on to its next time, or without one removes it. Safe to repeat. */
  async advance({ id, dueAt }: Reminder, next: number | undefined): Promise<void> {
    const { database } = this.ctx
    if (next === undefined)
      await this.announced(database.remove('agentdir_reminder', { id, dueAt }))
    else await this.announced(database.set('agentdir_reminder', { id, dueAt }, { dueAt: next }))
  }

  private async find(query: Query<Reminder>): Promise<Reminder[]> {
    const rows = await this.ctx.database.get('agentdir_reminder', query, { sort: SOONEST })
    return rows.map((row) => withName(this.ids, row))
  }

  private async announced<Result>(write: Promise<Result>): Promise<Result> {
    const result = await write
    this.ctx.emit('agentdir/changed', 'reminders')
    return result
  }
}
