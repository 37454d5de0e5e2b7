import { formatCost } from '@agentdir/kit'
import { type Element, h, type Session } from 'koishi'
import type { Kernel } from '../kernel'
import { channelKey, channelOf } from '../koishi/channel'
import {
  type CallRecord,
  type DecisionRecord,
  endingOf,
  isAside,
  type LedgerRecord,
  type TurnRecord,
} from '../ledger/records'
import { formatTime } from '../util/time'
import { joinLines, type Line, overrideLines } from './reply'

const MAX_CALL_LINES = 12
/** How far back to look for the last turn of a channel that is all talk. */
const MAX_RECORDS = 500

/** `agentdir.why`: the last decision here, and the last turn. It shows no inputs or outputs. */
export async function why(session: Session, kernel: Kernel): Promise<Element[]> {
  const channel = channelOf(session)
  const { decision, judged, turn } = await latestOf(
    kernel.ledger.read({ channelKey: channelKey(channel) }),
  )
  const zone = kernel.bindings.agentFor(channel)?.timezone ?? 'UTC'
  const trigger = decision?.message.trigger
  const lines = [
    ...(decision ? [decisionLine(session, decision, zone)] : []),
    ...(trigger ? [session.i18n(`.trigger-${trigger.outcome}`, trigger)] : []),
    ...(judged ? [judgeLine(session, judged, zone)] : []),
    ...overrideLines(session, decision?.overrides),
    ...kernel.bursts.writersIn(channel).map(({ name }) => session.i18n('.settling', { name })),
    ...(turn ? turnLines(session, turn, zone) : []),
  ]
  return lines.length > 0 ? joinLines(lines) : session.i18n('.nothing')
}

async function latestOf(
  records: AsyncIterable<LedgerRecord>,
): Promise<{ decision?: DecisionRecord; judged?: DecisionRecord; turn?: TurnRecord }> {
  let decision: DecisionRecord | undefined
  let judged: DecisionRecord | undefined
  let turn: TurnRecord | undefined
  const undelivered = new Set<string>()
  let count = 0
  for await (const record of records) {
    if (record.kind === 'decision' && record.judgement?.why) judged ??= record
    if (record.kind === 'decision') decision ??= record
    else if (record.kind === 'delivery') undelivered.add(record.turnId)
    else if (!isAside(record))
      turn ??= undelivered.has(record.id) ? { ...record, delivery: 'failed' } : record
    if ((decision && turn) || ++count >= MAX_RECORDS) break
  }
  return { decision, judged, turn }
}

function decisionLine(session: Session, record: DecisionRecord, zone: string): Line {
  return session.i18n(record.speak ? '.spoke' : '.waited', {
    time: formatTime(zone, record.at),
    name: record.caller?.name,
    reason: session.i18n(`agentdir.reasons.${record.reason}`),
  })
}

function judgeLine(
  session: Session,
  { at, caller, judgement }: DecisionRecord,
  zone: string,
): Line {
  const why = h.text(judgement?.why ?? '')
  return session.i18n('.judged', { time: formatTime(zone, at), name: caller?.name, why })
}

function turnLines(session: Session, record: TurnRecord, zone: string): Line[] {
  const { charged, estimated, cost } = record.tokens
  const about = estimated ? '≈ ' : ''
  const heading = session.i18n('.turn', {
    time: formatTime(zone, record.at),
    name: record.caller?.name ?? session.i18n(`.origin-${record.origin}`),
    outcome: session.i18n(`agentdir.outcomes.${endingOf(record)}`),
    delivery: session.i18n(`agentdir.deliveries.${record.delivery}`),
    tokens: about + charged,
  })
  const costs = cost ? [session.i18n('.cost', { cost: about + formatCost(cost) })] : []
  const calls = callLines(session, record.calls, 0)
  const more = calls.length > MAX_CALL_LINES ? [[h.text('…')]] : []
  const moderated = (record.moderated ?? []).map((it) => session.i18n(`agentdir.moderated.${it}`))
  const cut = record.cutMessages ? [session.i18n('.cut', [record.cutMessages])] : []
  const block = record.origin === 'trigger' ? [session.i18n('.by-trigger', [record.task])] : []
  return [
    heading,
    ...block,
    ...costs,
    ...moderated,
    ...cut,
    ...calls.slice(0, MAX_CALL_LINES),
    ...more,
  ]
}

function callLines(session: Session, calls: CallRecord[], depth: number): Line[] {
  return calls.flatMap(({ tool, outcome, ms, approval, calls: below }) => [
    [
      h.text(`${'  '.repeat(depth)}- ${tool}: `),
      ...session.i18n(`agentdir.call-outcomes.${outcome}`, { ms }),
      ...(approval
        ? session.i18n(`agentdir.approvals.${approval.outcome}`, { name: approval.by?.name })
        : []),
    ],
    ...callLines(session, below, depth + 1),
  ])
}
