import { randomUUID } from 'node:crypto'
import { Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import type { Holds } from '../bindings/holds'
import type { Visits } from '../bindings/visits'
import type { Log } from '../koishi/log'
import type { Ledger } from '../ledger/ledger'
import { looksOf } from '../ledger/looks'
import type { DecisionRecord, TurnRecord } from '../ledger/records'
import { textOf } from '../ledger/transcript'
import type { Turn } from '../turn/turn'
import type { AddressedMessage, Turns } from '../turn/turns'
import {
  type Conditions,
  decide,
  decideJudged,
  type Heard,
  howAddressed,
  INITIAL_STATE,
  isUnaddressed,
  noteBurst,
  noteReply,
  type WillState,
} from '../will/policy'
import type { TokenBudget } from './budget'
import type { Judge } from './judge'

const MAX_CHANNELS = 10_000

interface Parts {
  random(): number
  perMemberPerMinute: number
  holds: Holds
  visits: Visits
  budget: TokenBudget
  ledger: Ledger
  turns: Turns
  judge: Judge
  log: Log
}

/** Starts a turn for a message that the judge has said yes to. Resolves once that is under way. */
export type SpeakLater = (decision: TurnRecord['decision']) => Promise<void>

/** Applies the reply policy to live channels: it keeps their state, and records each decision. */
export class Decider {
  private readonly states = new LRUCache<string, WillState>({ max: MAX_CHANNELS })
  private readonly toldOfLoop = new LRUCache<string, true>({ max: 100, ttl: 10 * Time.minute })
  /** The places where a judge is being asked, and whether a message was taken up meanwhile. */
  private readonly judging = new Map<string, { isOvertaken: boolean }>()

  constructor(private readonly parts: Parts) {}

  get isJudging(): boolean {
    return this.judging.size > 0
  }

  /**
   * `turn` is the one that the message would start. `images` keeps the message's. It never waits for
   * a judge: the answer is then no for now, and a yes comes through `speakLater`.
   */
  async decide(
    turn: Turn,
    heard: Heard,
    images?: AddressedMessage['images'],
    speakLater?: SpeakLater,
  ): Promise<DecisionRecord> {
    const { random, visits, budget, ledger, turns } = this.parts
    const { agent, startedAt: now } = turn
    const message = this.withFindings(turn, heard)
    turns.overhear(turn, message)
    let draw: number | undefined
    const before = this.stateOf(turn)
    const decision = decide(message, before, {
      ...this.conditionsOf(turn, now),
      random: () => (draw = random()),
    })
    if (decision.state !== before) this.states.set(turn.place, decision.state)

    const pending = this.judging.get(turn.place)
    if (pending && decision.speak) pending.isOvertaken = true
    const judge = decision.reason === 'unjudged' ? agent.will.judge : undefined

    // Nobody asked for an unaddressed remark, so nobody needs telling that there will be none.
    const wasAsked = !judge && !isUnaddressed(decision.reason)
    const isNew = decision.speak && decision.reason !== 'burst'
    const isOverBudget =
      (isNew || judge !== undefined) && (await budget.refuses(turn, { notify: wasAsked }))
    if (isOverBudget) this.noteSettled(turn, message.senderId)
    if (isNew && wasAsked) visits.noteSoon(turn)
    if (decision.reason === 'loop' && howAddressed(message, before, { will: agent.will, now })) {
      await this.explainLoop(turn, message)
    }
    const record: DecisionRecord = {
      ...turn.heading(),
      id: randomUUID(),
      kind: 'decision',
      message,
      ...shownOf(turn, message),
      speak: decision.speak && !isOverBudget,
      reason: isOverBudget ? 'budget' : decision.reason,
      waitsUntil: isOverBudget ? undefined : decision.waitsUntil,
      draw,
    }
    if (judge && !isOverBudget) {
      this.consult(judge, turn, record, speakLater).catch((error) =>
        this.parts.log.unexpected("cannot act on the judge's verdict", error),
      )
      return record
    }
    ledger.write(record)
    if (record.speak && record.waitsUntil === undefined) {
      await turns.hear(turn, wasAsked ? { text: message.text, images } : undefined)
    }
    return record
  }

  /** Whether a message would be answered as a question of its own. It changes and records nothing. */
  wouldAnswer(turn: Turn, message: Heard): boolean {
    const conditions = { ...this.conditionsOf(turn, turn.startedAt), random: () => 1 }
    const { speak, reason } = decide(
      this.withFindings(turn, message),
      this.stateOf(turn),
      conditions,
    )
    return speak && !isUnaddressed(reason) && reason !== 'burst'
  }

  noteReply(turn: Turn): void {
    this.states.set(turn.place, noteReply(this.stateOf(turn), turn.now()))
  }

  /** The member's burst is over, also if its time is not. */
  noteSettled(turn: Turn, senderId: string): void {
    this.states.set(turn.place, noteBurst(this.stateOf(turn), senderId))
  }

  private async consult(
    model: string,
    turn: Turn,
    unjudged: DecisionRecord,
    speakLater?: SpeakLater,
  ): Promise<void> {
    const { judge, ledger, turns } = this.parts
    const pending = { isOvertaken: false }
    this.judging.set(turn.place, pending)
    try {
      const { id, message } = unjudged
      const judgement = await judge.ask(model, turn, message)
      const isRunning = turns
        .list()
        .some(({ place, listener }) => place === turn.place && !listener?.isWaiting)
      const { speak, reason, state } = decideJudged(
        { ...message, busy: pending.isOvertaken || isRunning },
        judgement.speak,
        this.stateOf(turn),
        this.conditionsOf(turn, turn.now()),
      )
      this.states.set(turn.place, state)
      ledger.write({ ...unjudged, speak, reason, judgement })
      if (!speak) return
      await turns.hear(turn)
      await speakLater?.({ id, reason, why: judgement.why })
    } finally {
      this.judging.delete(turn.place)
    }
  }

  /** Adds what the features know of a message. */
  private withFindings(turn: Turn, message: Heard): Heard {
    const { all } = this.parts.turns.hooks
    const { session } = turn
    const cutsIn = all.some((hooks) => hooks.wasCutBy?.(turn, message.id))
    const trigger = session && all.map((hooks) => hooks.triggeredBy?.(session)).find(Boolean)
    return { ...message, ...(cutsIn && { cutsIn }), ...(trigger && { trigger }) }
  }

  private conditionsOf({ agent, channel, place }: Turn, now: number): Conditions {
    const { random, perMemberPerMinute, holds } = this.parts
    const { will, timezone } = agent
    const hold = holds.on(channel)?.kind
    const isJudging = this.judging.has(place)
    return { will, timezone, now, random, perMemberPerMinute, hold, isJudging }
  }

  /** A keen player can reach the limit too, and must not think that the bot has died. */
  private async explainLoop(turn: Turn, { senderId }: Heard): Promise<void> {
    const key = `${turn.place}:${senderId}`
    if (this.toldOfLoop.has(key)) return
    this.toldOfLoop.set(key, true)
    await turn.say(turn.i18n('taking-a-break'))
  }

  private stateOf(turn: Turn): WillState {
    return this.states.get(turn.place) ?? INITIAL_STATE
  }
}

function shownOf({ session }: Turn, { text }: Heard): Partial<DecisionRecord> {
  const written = textOf(session?.event.message?.elements ?? [])
  return { ...(written && written !== text.trim() && { written }), ...looksOf(session) }
}
