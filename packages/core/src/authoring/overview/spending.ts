import { withId } from '../../kernel/agents/ids'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { fromBillionths, toBillionths } from '../../kernel/budget/money'
import type { Account, Cap, Expense, Statement } from '../../kernel/budget/spend'
import type { Kernel } from '../../kernel/kernel'
import { type Caller, type Channel, channelKey } from '../../kernel/koishi/channel'
import type { LedgerRecord } from '../../kernel/ledger/records'
import { badValue } from '../../kernel/ledger/search'
import { endOf, scan } from '../../kernel/ledger/segments'

/** As long as the totals are kept. */
const MAX_DAYS = 90
const MAX_LINES = 500
/** Only a turn or a judge costs anything. */
const CHARGES = ['"charged":']

/** Whose spending to give, and of how long. */
export interface SpendingQuery {
  agent?: string
  /** Up to and including today, in each agent's own zone. The default is 1, and the most is 90. */
  days?: number
}

/** What an agent spent: in all, in one channel, or for one member. */
export interface SpendingLine extends Expense {
  agent: string
  /** For a member, where they last asked. */
  channel?: Channel
  member?: Pick<Caller, 'id' | 'name'>
  /** The daily caps that hold for it. */
  caps: Cap[]
}

/** The largest first. With `rest`, which is what none of them accounts for, they make the total. */
export interface SpendingList {
  lines: SpendingLine[]
  rest: Expense
}

/** The totals that the caps go by. */
export interface Spending {
  total: Expense
  agent: SpendingList
  channel: SpendingList
  member: SpendingList
}

/** `agent` is an id, which outlasts a rename. */
type Payer = Pick<SpendingLine, 'agent' | 'channel' | 'member'>

/** Totals are stored under hashes, so the ledger has to say whose they may be. */
export class SpendingReader {
  private readonly payers = { channel: new Map<string, Payer>(), member: new Map<string, Payer>() }
  private after?: string

  constructor(private readonly kernel: Pick<Kernel, 'agents' | 'ledger' | 'spend' | 'turns'>) {}

  async read({ agent, days = 1 }: SpendingQuery): Promise<Spending> {
    if (agent !== undefined && typeof agent !== 'string') throw badValue('agent', agent)
    if (!Number.isInteger(days) || days < 1 || days > MAX_DAYS) throw badValue('days', days)
    await this.catchUp()
    const all = this.kernel.agents.snapshots()
    const agents = all.filter(({ name }) => !agent || name === agent)
    const statement = await this.kernel.spend.statement(agents, days, { withOthers: !agent })
    const listOf = (scope: Cap['scope'], payers: Iterable<Payer>): SpendingList =>
      this.listOf(statement, agents, scope, [...payers])
    const wholeAgents = agents.map(({ id }) => ({ agent: id }))
    return {
      total: statement.total,
      agent: listOf('agent', wholeAgents),
      channel: listOf('channel', this.payers.channel.values()),
      member: listOf('member', this.payers.member.values()),
    }
  }

  private listOf(
    statement: Statement,
    agents: Snapshot[],
    scope: Cap['scope'],
    payers: Payer[],
  ): SpendingList {
    const byId = new Map(agents.map((agent) => [agent.id, agent]))
    const lines = payers.flatMap((payer) => {
      const agent = byId.get(payer.agent)
      if (!agent) return []
      const account: Account = { agent, channel: payer.channel, memberId: payer.member?.id }
      const caps = this.kernel.spend.capsOf(agent).filter((cap) => cap.scope === scope)
      return { ...payer, agent: agent.name, ...statement.of(account, scope), caps }
    })
    const listed = lines
      .filter(({ tokens }) => tokens > 0)
      .sort((a, b) => b.tokens - a.tokens)
      .slice(0, MAX_LINES)
    return { lines: listed, rest: without(statement.total, listed) }
  }

  /** Reads the whole ledger once, and from then on only what is new. */
  private async catchUp(): Promise<void> {
    const { ledger, turns } = this.kernel
    const extent = await ledger.extent()
    const noted = new Set<string>()
    const note = (scope: 'channel' | 'member', key: string[], payer: Payer): void => {
      const id = JSON.stringify([scope, payer.agent, ...key])
      // The newest record comes first, and has the name that its member goes by now.
      if (!noted.has(id)) this.payers[scope].set(id, payer)
      noted.add(id)
    }
    const noteAll = (
      record: Pick<LedgerRecord, 'agent' | 'channel' | 'caller'>,
      people: Caller[],
    ): void => {
      const { agent, channel, caller } = withId(ledger.ids, record)
      note('channel', [channelKey(channel)], { agent, channel })
      for (const { id, name } of caller ? [caller, ...people] : people) {
        note('member', [channel.platform, id], { agent, channel, member: { id, name } })
      }
    }

    for (const turn of turns.list()) noteAll(turn.heading(), turn.everJoined)
    for await (const { text } of scan(extent, { after: this.after, needles: [CHARGES] })) {
      const record = ledger.parse(text)
      if (record) noteAll(record, record.kind === 'turn' ? record.joiners : [])
    }
    this.after = endOf(extent)
  }
}

function without(total: Expense, parts: Expense[]): Expense {
  const left = (of: (expense: Expense) => number): number =>
    parts.reduce((rest, part) => rest - of(part), of(total))
  const [tokens, unpriced] = [left((it) => it.tokens), left((it) => it.unpriced)]
  const amounts = Object.keys(total.cost?.amounts ?? {})
    .map(
      (currency) =>
        [currency, left((it) => toBillionths(it.cost?.amounts[currency] ?? 0))] as const,
    )
    .filter(([, billionths]) => billionths > 0)
    .map(([currency, billionths]) => [currency, fromBillionths(billionths)])
  const cost = { amounts: Object.fromEntries(amounts), partial: unpriced > 0 }
  return { tokens, unpriced, estimated: total.estimated, ...(amounts.length > 0 && { cost }) }
}
