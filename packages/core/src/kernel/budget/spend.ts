import type { Agent } from '@agentdir/directory'
import type { Context } from 'koishi'
import { type Channel, channelKey, storageKey } from '../koishi/channel'
import { dayIn, daysBefore } from '../util/time'
import type { Counter } from './backlog'
import { Counters, type CountersOptions } from './counters'

export type Scope = 'agent' | 'channel' | 'member'

/** Who pays for a turn. */
export interface Account {
  agent: Pick<Agent, 'name' | 'timezone' | 'budget'>
  channel: Channel
  /** Absent when no person asked. */
  memberId?: string
}

/** Today's tokens against one cap. */
export interface CapUse {
  scope: Scope
  used: number
  cap: number
}

export interface SpendOptions extends CountersOptions {
  /** The operator's caps, which a folder can only lower. */
  caps: Record<Scope, number>
}

/** Tokens spent each day by agents, their channels and their members. */
export class Spend {
  private readonly counters: Counters

  constructor(
    ctx: Context,
    private readonly options: SpendOptions,
  ) {
    this.counters = new Counters(ctx, options)
  }

  /** Counts at once, and is on disk when this returns. */
  charge(account: Account, tokens: number): void {
    if (!Number.isFinite(tokens) || tokens <= 0) return
    const day = this.today(account)
    const counters = scopesOf(account).map((scope) => counterOf(account, scope, day))
    this.counters.add(counters, Math.ceil(tokens))
  }

  /** The widest scope comes first. */
  async useOfCaps(account: Account): Promise<CapUse[]> {
    const day = this.today(account)
    const scopes = scopesOf(account)
    const totals = await this.counters.totals(scopes.map((it) => counterOf(account, it, day).id))
    return scopes.map((scope, index) => ({
      scope,
      used: totals[index] ?? 0,
      cap: this.capOf(account.agent, scope),
    }))
  }

  capOf(agent: Account['agent'], scope: Scope): number {
    return Math.min(this.options.caps[scope], agent.budget[scope] ?? Infinity)
  }

  /** The widest cap that has been reached. */
  async exhausted(account: Account): Promise<CapUse | undefined> {
    return (await this.useOfCaps(account)).find(({ used, cap }) => used >= cap)
  }

  /** True once a day in each channel, and again if a changed cap is reached too. */
  claimNotice(account: Account, { scope, cap }: CapUse): Promise<boolean> {
    const counter = counterOf(account, scope, this.today(account))
    const id = storageKey(counter.id, channelKey(account.channel), String(cap))
    return this.counters.claim({ ...counter, id, scope: 'notice' })
  }

  /** Of one agent or of all: an entry for each day, up to the latest today among the time zones. */
  async history(of: {
    agent?: string
    timezones: string[]
    days: number
  }): Promise<{ day: string; tokens: number }[]> {
    const { agent, timezones, days } = of
    const now = this.options.now()
    const todays = [...new Set(timezones)].map((timezone) => dayIn(timezone, now))
    const today = todays.sort().at(-1) ?? dayIn('UTC', now)
    const totals = await this.counters.sums(daysBefore(today, days - 1), agent && storageKey(agent))
    return Array.from({ length: days }, (_, index) => {
      const day = daysBefore(today, days - 1 - index)
      return { day, tokens: totals.get(day) ?? 0 }
    })
  }

  /** Writes what is left, if the database is still there. */
  close(): Promise<void> {
    return this.counters.close()
  }

  private today({ agent }: Account): string {
    return dayIn(agent.timezone, this.options.now())
  }
}

function scopesOf({ memberId }: Account): Scope[] {
  return memberId === undefined ? ['agent', 'channel'] : ['agent', 'channel', 'member']
}

function counterOf({ agent, channel, memberId = '' }: Account, scope: Scope, day: string): Counter {
  const owner = { agent: [], channel: [channelKey(channel)], member: [channel.platform, memberId] }
  return {
    id: storageKey(agent.name, day, scope, ...owner[scope]),
    agent: storageKey(agent.name),
    scope,
    day,
    timezone: agent.timezone,
  }
}
