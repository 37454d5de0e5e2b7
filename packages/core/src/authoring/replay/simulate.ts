import { createHash } from 'node:crypto'
import type { Agent } from '@agentdir/directory'
import type { Cost, DecisionRecord, Judgement, TurnRecord } from '../../kernel/ledger/records'
import {
  type Conditions,
  decide,
  decideJudged,
  INITIAL_STATE,
  noteBurst,
  noteReply,
} from '../../kernel/will/policy'

/** What was, or would be, decided about a message. */
export type Verdict = Pick<DecisionRecord, 'speak' | 'reason'> & Pick<Judgement, 'why'>

const OVER_BUDGET: Verdict = { speak: false, reason: 'budget' }

/** What a turn of the model amounts to, when the model is not called. */
export interface Effort {
  ms: number
  tokens: number
  cost?: Cost
  replies: boolean
}

/** A recorded decision beside the new one. */
export interface Redecided {
  record: DecisionRecord
  verdict: Verdict
  /** Of the turn that the message would start; 0 if it starts none. */
  tokens: number
  cost?: Cost
  /** The recorded one, if the judge would be asked again. */
  judgement?: Judgement
}

/** What a recorded turn took. */
export function effortOf({ ms, tokens, delivery, replies: said }: TurnRecord): Effort {
  // An apology starts no cooldown.
  const replies = delivery !== 'silent' && (!said?.length || said.some(({ byModel }) => byModel))
  return { ms, tokens: tokens.charged, cost: tokens.cost, replies }
}

/**
 * Decides one channel's messages again. `records` is oldest first, and its turns are those of the
 * model. `usual` stands for a turn that never happened.
 */
export function simulate(
  records: (DecisionRecord | TurnRecord)[],
  agent: Pick<Agent, 'will' | 'timezone'>,
  usual: Effort,
): Redecided[] {
  const turns = records.filter((record) => record.kind === 'turn')
  const efforts = new Map(turns.map((turn) => [turn.decision?.id, effortOf(turn)]))
  const results: Redecided[] = []
  let state = INITIAL_STATE
  let running: (Effort & { at: number }) | undefined

  /** The turns that wait for a burst to end, by its member. */
  const due = new Map<string, Effort & { at: number }>()

  function passTime(now: number): void {
    let freeAt = 0
    while (!running || running.at + running.ms <= now) {
      if (running) freeAt = running.at + running.ms
      if (running?.replies) state = noteReply(state, freeAt)
      running = undefined
      const [next] = [...due].filter(([, { at }]) => at <= now).sort(([, a], [, b]) => a.at - b.at)
      if (!next) return
      const [senderId, turn] = next
      due.delete(senderId)
      running = { ...turn, at: Math.max(turn.at, freeAt) }
    }
  }

  for (const record of records) {
    passTime(record.at)
    if (record.kind === 'turn') {
      // Schedules and events run whatever the policy says, and keep the agent busy too.
      if (record.origin !== 'message') running ??= { ...effortOf(record), at: record.at }
      continue
    }

    const message = { ...record.message, busy: running !== undefined }
    const conditions = conditionsOf(record, agent)
    const first = decide(message, state, conditions)
    const judgement = first.reason === 'unjudged' ? record.judgement : undefined
    const {
      state: next,
      waitsUntil,
      ...decided
    } = judgement ? decideJudged(message, judgement.speak, first.state, conditions) : first
    state = next
    const wouldSpend = decided.speak || decided.reason === 'unjudged'
    const verdict =
      wouldSpend && record.reason === 'budget' ? OVER_BUDGET : withWhy(decided, judgement)
    const { senderId } = message
    if (verdict === OVER_BUDGET) state = noteBurst(state, senderId)
    const waits = verdict.speak && waitsUntil !== undefined
    const starts = waits ? !due.has(senderId) : verdict.speak && !running
    const started = starts ? (efforts.get(record.id) ?? usual) : undefined
    if (waits) due.set(senderId, { ...(due.get(senderId) ?? started ?? usual), at: waitsUntil })
    else if (started) running = { ...started, at: record.at }
    results.push({ record, verdict, tokens: started?.tokens ?? 0, cost: started?.cost, judgement })
  }
  return results
}

export function withWhy(verdict: Verdict, judgement?: Judgement): Verdict {
  return judgement?.why ? { ...verdict, why: judgement.why } : verdict
}

/** What admins and the operator had set is no part of `will`, so it holds where it held. */
function conditionsOf(record: DecisionRecord, agent: Pick<Agent, 'will' | 'timezone'>): Conditions {
  const { id, at, reason, draw } = record
  return {
    will: agent.will,
    timezone: agent.timezone,
    now: at,
    random: () => draw ?? fractionOf(id),
    perMemberPerMinute: reason === 'rate-limit' ? 0 : Infinity,
    isJudging: reason === 'judge-resting',
    hold: reason === 'muted' || reason === 'paused' ? reason : undefined,
  }
}

/** Chance that is the same in every replay, so that two edits can be compared. */
function fractionOf(id: string): number {
  return createHash('sha256').update(id).digest().readUInt32BE() / 2 ** 32
}
