import type { Budget } from '@agentdir/directory'
import type { Context } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import { type Channel, channelKey, storageKey } from '../koishi/channel'
import type { Cost, Money } from '../ledger/records'
import { dayIn, daysBefore } from '../util/time'
import type { Counter, Scope } from './backlog'
import { Counters, type CountersOptions } from './counters'
import { fromBillionths, type Price, toBillionths } from './money'

// A counter's unit is one of these, or a currency, which it counts in billionths. They are short
// because they are stored as part of a row's scope.
const TOKENS = ''
/** Those of the tokens that were estimated. */
const ESTIMATED = '~'
/** Those of the tokens that had a price. */
const PRICED = '$'
const CURRENCY = /^[A-Z]{3}$/

/** Between the dates of any two time zones. */
const MAX_DAYS_APART = 2

const SCOPES: Scope[] = ['agent', 'channel', 'member']

/** Who pays for a turn. */
export interface Account {
  agent: Pick<Snapshot, 'id' | 'name' | 'timezone' | 'budget'>
  /** Absent for work that serves all of its channels. */
  channel?: Channel
  /** Absent when no person asked. */
  memberId?: string
}

/** A daily cap: in money if it has a currency, and otherwise in tokens. */
export interface Cap {
  scope: Scope
  currency?: string
  cap: number
}

export interface CapUse extends Cap {
  used: number
}

/** What was spent in a day. */
export interface Spent {
  tokens: number
  /** Set if some of the tokens, and so their cost, are estimates. */
  estimated?: boolean
  /** Absent if no call had a price. */
  cost?: Cost
}

/** What was spent, and how many of its tokens are in no amount of money, for want of a price. */
export interface Expense extends Spent {
  unpriced: number
}

/** The totals of some days, as they stood at one moment. */
export interface Statement {
  total: Expense
  of(account: Account, scope: Scope): Expense
}

export interface SpendOptions extends CountersOptions {
  /** The operator's caps, which a folder can only lower. */
  caps: Budget
}

/** Tokens and money spent each day by agents, their channels and their members. */
export class Spend {
  private readonly counters: Counters

  constructor(
    ctx: Context,
    private readonly options: SpendOptions,
  ) {
    this.counters = new Counters(ctx, options)
  }

  /** Counts at once, and is on disk when this returns. */
  charge(account: Account, charged: number, { estimated, cost }: Omit<Spent, 'tokens'> = {}): void {
    if (!Number.isFinite(charged) || charged <= 0) return
    const count = Math.ceil(charged)
    const counts = new Map([[TOKENS, count]])
    if (estimated) counts.set(ESTIMATED, count)
    if (cost) counts.set(PRICED, count)
    for (const [currency, amount] of Object.entries(cost?.amounts ?? {})) {
      counts.set(currency, toBillionths(amount))
    }
    const day = this.today(account)
    this.counters.add(
      scopesOf(account).flatMap((scope) =>
        [...counts].map(([unit, tokens]) => ({ ...counterOf(account, scope, day, unit), tokens })),
      ),
    )
  }

  /** The lower of the operator's and the folder's, in each unit. The widest scope comes first. */
  capsOf(agent: Account['agent']): Cap[] {
    const budgets = [this.options.caps, agent.budget]
    const currencies = new Set(budgets.flatMap(({ money }) => Object.keys(money ?? {})))
    return SCOPES.flatMap((scope) =>
      [undefined, ...currencies].flatMap((currency) => {
        const caps = budgets.flatMap((it) => (currency ? it.money?.[currency] : it)?.[scope] ?? [])
        if (caps.length === 0) return []
        return { scope, cap: Math.min(...caps), ...(currency && { currency }) }
      }),
    )
  }

  /** Whether a scope has a cap in money, but none that counts a call at one of these prices. */
  escapesCaps(agent: Account['agent'], prices: (Price | undefined)[]): boolean {
    const caps = this.capsOf(agent).filter(({ currency }) => currency)
    const isCounted = (scope: Scope, price?: Price): boolean =>
      (price?.input === 0 && price.output === 0 && !price.picture) ||
      caps.some((cap) => cap.scope === scope && cap.currency === price?.currency)
    return caps.some(({ scope }) => prices.some((price) => !isCounted(scope, price)))
  }

  /** The widest scope comes first. */
  async useOfCaps(account: Account): Promise<CapUse[]> {
    const day = this.today(account)
    const caps = this.capsOf(account.agent).filter(({ scope }) => scopesOf(account).includes(scope))
    const ids = caps.map(({ scope, currency }) => counterOf(account, scope, day, currency).id)
    const totals = await this.counters.totals(ids)
    return caps.map((cap, index) => {
      const total = totals[index] ?? 0
      return { ...cap, used: cap.currency ? fromBillionths(total) : total }
    })
  }

  /** The widest cap that has been reached. */
  async exhausted(account: Account): Promise<CapUse | undefined> {
    return (await this.useOfCaps(account)).find(({ used, cap }) => used >= cap)
  }

  /** True once a day in each channel, and again if a changed cap is reached too. */
  claimNotice(
    account: Account & { channel: Channel },
    { scope, cap, currency }: CapUse,
    reader: 'chat' | 'log' = 'chat',
  ): Promise<boolean> {
    const counter = counterOf(account, scope, this.today(account), currency)
    const id = storageKey(
      counter.id,
      channelKey(account.channel),
      reader === 'log' ? `${cap}:log` : String(cap),
    )
    return this.counters.claim({ ...counter, id, scope: 'notice' })
  }

  /** In every currency that was spent, whether or not it has a cap. */
  async spentToday(account: Account): Promise<(Spent & { scope: Scope })[]> {
    const day = this.today(account)
    const capped = this.capsOf(account.agent).flatMap(({ currency }) => currency ?? [])
    // While the database fails, the counters that have a cap are still known.
    const sums = await this.counters.sums(day, storageKey(account.agent.id)).catch((error) => {
      this.options.onError(error)
      return []
    })
    const stored = sums.flatMap((sum) => unitOf(sum, 'agent') ?? [])
    const units = [...new Set([TOKENS, ESTIMATED, PRICED, ...capped, ...stored])]
    return Promise.all(
      scopesOf(account).map(async (scope) => {
        const ids = units.map((unit) => counterOf(account, scope, day, unit).id)
        const totals = await this.counters.totals(ids)
        return { scope, ...spentOf(new Map(units.map((unit, at) => [unit, totals[at] ?? 0]))) }
      }),
    )
  }

  /**
   * Of one id or of all agents, for each day. The last entry has every agent's own today, which is what its
   * caps count, and bears the latest date among the time zones.
   */
  async history(of: {
    agent?: string
    timezones: string[]
    days: number
  }): Promise<(Spent & { day: string })[]> {
    const { agent, timezones, days } = of
    const now = this.options.now()
    const todays = [...new Set(timezones)].map((timezone) => dayIn(timezone, now))
    const today = todays.sort().at(-1) ?? dayIn('UTC', now)
    const since = daysBefore(today, days - 1 + MAX_DAYS_APART)
    const sums = await this.counters.sums(since, agent && storageKey(agent))
    const zones = [...new Set(sums.map(({ timezone }) => timezone))]
    const todayIn = new Map(zones.map((zone) => [zone, agent ? today : dayIn(zone, now)]))
    return Array.from({ length: days }, (_, index) => {
      const ago = days - 1 - index
      const dayOf = new Map([...todayIn].map(([zone, last]) => [zone, daysBefore(last, ago)]))
      const totals = new Map<string, number>()
      for (const sum of sums) {
        const unit = sum.day === dayOf.get(sum.timezone) ? unitOf(sum, 'agent') : undefined
        if (unit !== undefined) totals.set(unit, (totals.get(unit) ?? 0) + sum.tokens)
      }
      return { day: daysBefore(today, ago), ...spentOf(totals) }
    })
  }

  /** Of each agent's last `days` days. `withOthers` counts agents that are gone into the total. */
  async statement(
    agents: Account['agent'][],
    days: number,
    { withOthers }: { withOthers: boolean },
  ): Promise<Statement> {
    const now = this.options.now()
    const periods = new Map<string, string[]>()
    function daysIn(timezone: string): string[] {
      const dayOf = (_: unknown, ago: number): string => daysBefore(dayIn(timezone, now), ago)
      const period = periods.get(timezone) ?? Array.from({ length: days }, dayOf)
      periods.set(timezone, period)
      return period
    }
    const zones = new Map(
      agents.map((it) => [counterOf({ agent: it }, 'agent', '').agent, it.timezone]),
    )
    const rows = (await this.counters.rows(daysBefore(dayIn('UTC', now), days))).filter(
      ({ agent, day, timezone }) =>
        (withOthers || zones.has(agent)) && daysIn(zones.get(agent) ?? timezone).includes(day),
    )
    const stored = new Map(rows.map(({ id, tokens }) => [id, tokens]))
    const totals = new Map<string, number>()
    for (const row of rows) addTo(totals, unitOf(row, 'agent'), row.tokens)

    function of(account: Account, scope: Scope): Expense {
      const own = new Map<string, number>()
      for (const day of daysIn(account.agent.timezone)) {
        if (!stored.has(counterOf(account, scope, day).id)) continue
        for (const unit of totals.keys()) {
          addTo(own, unit, stored.get(counterOf(account, scope, day, unit).id))
        }
      }
      return expenseOf(own)
    }
    return { total: expenseOf(totals), of }
  }

  /** Writes what is left, if the database is still there. */
  close(): Promise<void> {
    return this.counters.close()
  }

  private today({ agent }: Account): string {
    return dayIn(agent.timezone, this.options.now())
  }
}

function scopesOf({ channel, memberId }: Account): Scope[] {
  if (!channel) return ['agent']
  return memberId === undefined ? ['agent', 'channel'] : SCOPES
}

function counterOf(account: Account, scope: Scope, day: string, unit = TOKENS): Counter {
  const { agent, channel, memberId = '' } = account
  const owner = channel && {
    agent: [],
    channel: [channelKey(channel)],
    member: [channel.platform, memberId],
  }
  const stored = unit === TOKENS ? scope : (`v1:${scope}:${unit}` as const)
  return {
    id: storageKey(agent.id, day, stored, ...(owner?.[scope] ?? [])),
    agent: storageKey(agent.id),
    scope: stored,
    day,
    timezone: agent.timezone,
  }
}

/** Nothing for a counter of another scope. */
function unitOf(counter: Pick<Counter, 'scope'>, scope: Scope): string | undefined {
  return counter.scope === scope ? TOKENS : counter.scope.split(`v1:${scope}:`)[1]
}

function spentOf(totals: Map<string, number>): Spent {
  const tokens = totals.get(TOKENS) ?? 0
  const priced = totals.get(PRICED) ?? 0
  const amounts: Money = {}
  for (const [unit, total] of totals) {
    if (CURRENCY.test(unit)) amounts[unit] = fromBillionths(total)
  }
  return {
    tokens,
    ...(totals.get(ESTIMATED) ? { estimated: true } : {}),
    ...(priced > 0 && { cost: { amounts, partial: priced < tokens } }),
  }
}

function expenseOf(totals: Map<string, number>): Expense {
  const spent = spentOf(totals)
  return { ...spent, unpriced: spent.tokens - (totals.get(PRICED) ?? 0) }
}

function addTo(totals: Map<string, number>, unit: string | undefined, count?: number): void {
  if (unit !== undefined && count) totals.set(unit, (totals.get(unit) ?? 0) + count)
}
