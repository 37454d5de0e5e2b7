import { dirname } from 'node:path'
import { checkOverrides, withOverrides } from '@agentdir/directory'
import { Identities } from '../../kernel/agents/identities'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { sumCosts } from '../../kernel/budget/money'
import { channelKey, isNamed } from '../../kernel/koishi/channel'
import { Ledger } from '../../kernel/ledger/ledger'
import {
  type Cost,
  type DecisionRecord,
  isAside,
  type TurnRecord,
} from '../../kernel/ledger/records'
import { kernelText } from '../../kernel/locales'
import { promptTokensOf } from '../inspect'
import { type Effort, effortOf, type Redecided, simulate, type Verdict, withWhy } from './simulate'

const reasonText = kernelText('agentdir.reasons')

/** How long a turn is taken to last in a channel that has had none. */
const GUESSED_TURN_MS = 5000

/** Which recorded messages to replay. */
export interface ReplayOptions {
  /** Whose records; by default, those of the agent that is tried. */
  agent?: string
  /** A channel's id, or `platform:id`; by default, every channel. */
  channel?: string
  /** In milliseconds. `from` is included and `to` is not. */
  from?: number
  to?: number
  /** Called by `replayLedger` if it skips damaged lines. A running bot logs that instead. */
  onDamage?(): void
}

/** One side of the comparison. */
export interface Tally {
  /** Messages that start or join a turn. */
  answered: number
  /** Those messages, counted by reason. */
  reasons: Partial<Record<Verdict['reason'], number>>
  tokens: number
  /** At the prices that were recorded. Absent if no turn had one. */
  cost?: Cost
}

/** A message that either side answers, or that a judge gave a reason about. */
export interface ReplayedMessage {
  at: number
  sender: string
  text: string
  before: Verdict
  after: Verdict
}

/** What happened in one channel, against what would. */
export interface ChannelReplay {
  channel: string
  /** How many messages were recorded. */
  heard: number
  before: Tally
  after: Tally
  /** Oldest first. */
  messages: ReplayedMessage[]
}

type Recorded = DecisionRecord | TurnRecord

/** Runs recorded messages through an agent's `will`, calling no model. The busiest channel is first. */
export async function replay(
  ledger: Pick<Ledger, 'read'>,
  agent: Snapshot,
  { agent: name = agent.name, channel, from, to = Infinity }: ReplayOptions,
): Promise<ChannelReplay[]> {
  const channels = new Map<string, Recorded[]>()
  for await (const record of ledger.read({ agent: name, since: from })) {
    if (record.kind === 'delivery' || isAside(record) || record.at >= to) continue
    if (record.kind === 'turn' && record.tokens.charged === 0) continue
    const key = channelKey(record.channel)
    if (channel && channel !== key && !isNamed(record.channel, channel)) continue
    const records = channels.get(key) ?? []
    channels.set(key, records)
    // Calls are the bulk of a ledger, and play no part here.
    records.push(record.kind === 'turn' ? { ...record, calls: [] } : record)
  }
  return [...channels]
    .map(([key, records]) => compare(key, records.reverse(), agent))
    .filter(({ heard }) => heard > 0)
    .sort((a, b) => b.heard - a.heard)
}

function compare(channel: string, written: Recorded[], folder: Snapshot): ChannelReplay {
  // The newest record knows them, also where there is no bot to ask.
  const agent = withOverrides(folder, checkOverrides(written.at(-1)?.overrides ?? {}).overrides)
  // A turn is written when it ends.
  const records = written.toSorted((a, b) => a.at - b.at)
  const efforts = records.flatMap((record) =>
    record.kind === 'turn' && record.origin === 'message' ? effortOf(record) : [],
  )
  const results = simulate(records, agent, usualEffort(efforts, agent))
  const messages = results
    .map(sideBySide)
    .filter(({ before, after }) => before.speak || after.speak || before.why)
  return {
    channel,
    heard: results.length,
    before: {
      ...tally(messages.map(({ before }) => before)),
      ...spentBy([...efforts, ...judging(results.map(({ record }) => record))]),
    },
    after: {
      ...tally(messages.map(({ after }) => after)),
      ...spentBy([...results, ...judging(results)]),
    },
    messages,
  }
}

function usualEffort(efforts: Effort[], agent: Snapshot): Effort {
  if (efforts.length === 0) {
    return { ms: GUESSED_TURN_MS, tokens: promptTokensOf(agent).total, replies: true }
  }
  const mean = (field: 'ms' | 'tokens'): number =>
    Math.round(sumOf(efforts, field) / efforts.length)
  const costs = efforts.flatMap(({ cost }) => cost ?? [])
  const cost = sumCosts(costs, costs.length)
  return { ms: mean('ms'), tokens: mean('tokens'), cost, replies: true }
}

function judging(decisions: Pick<Redecided, 'judgement'>[]): Pick<Effort, 'tokens' | 'cost'>[] {
  return decisions
    .flatMap(({ judgement }) => judgement?.tokens ?? [])
    .map(({ charged, cost }) => ({ tokens: charged, cost }))
}

function spentBy(turns: Pick<Effort, 'tokens' | 'cost'>[]): Pick<Tally, 'tokens' | 'cost'> {
  const cost = sumCosts(turns.filter(({ tokens }) => tokens > 0).map((turn) => turn.cost))
  return { tokens: sumOf(turns, 'tokens'), ...(cost && { cost }) }
}

function sideBySide({ record, verdict }: Redecided): ReplayedMessage {
  const { at, caller, message, speak, reason, judgement } = record
  const sender = caller?.name ?? message.senderId
  return {
    at,
    sender,
    text: message.text,
    before: withWhy({ speak, reason }, judgement),
    after: verdict,
  }
}

function tally(verdicts: Verdict[]): Omit<Tally, 'tokens'> {
  const answered = verdicts.filter(({ speak }) => speak)
  const reasons: Tally['reasons'] = {}
  for (const { reason } of answered) reasons[reason] = (reasons[reason] ?? 0) + 1
  return { answered: answered.length, reasons }
}

function sumOf<Field extends string>(items: Record<Field, number>[], field: Field): number {
  return items.reduce((sum, item) => sum + item[field], 0)
}

/** Replays from a ledger's folder, and changes nothing there. Its bot may be running. */
export async function replayLedger(
  folder: string,
  agent: Snapshot,
  options: ReplayOptions = {},
): Promise<ChannelReplay[]> {
  const errors: unknown[] = []
  const ids = new Identities(dirname(agent.path), dirname(folder))
  await ids.refresh()
  const ledger = new Ledger({
    folder,
    ids,
    // What to remove is for the bot to decide.
    keepDays: Infinity,
    maxBytes: Infinity,
    now: Date.now,
    secrets: () => [],
    onError: (error) => errors.push(error),
    onDamage: () => options.onDamage?.(),
  })
  const channels = await replay(ledger, agent, options).finally(() => ledger.close())
  if (errors.length > 0) throw errors[0]
  return channels
}

/** A reason in the words of `agentdir.why`, for use without a Koishi app. */
export function describeReason(reason: Verdict['reason'], locale: 'en-US' | 'zh-CN'): string {
  return reasonText(locale, reason)
}
