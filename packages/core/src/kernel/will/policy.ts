import type { Will } from '@agentdir/directory'
import { localTime } from '../util/time'
import { fold, standsIn } from '../util/words'
import { isInExchange, noteExchanges } from './exchanges'
import {
  type Burst,
  findMember,
  FULL_WILLINGNESS,
  inLastHour,
  inLastMinute,
  noteAccepted,
  noteBurst,
  noteTalk,
  openBurst,
  roundsSoFar,
  type WillState,
} from './state'

export { INITIAL_STATE, noteBurst, noteReply, type WillState } from './state'

const MINUTES_PER_HOUR = 60
const MAX_JUDGED_PER_MINUTE = 4
const MAX_BOT_STREAK = 3
const MAX_GROUP_ROUNDS = 25
const MAX_DIRECT_ROUNDS = 100
const AFTER_BARE_MENTION_MS = 5000
/** Between the messages that follow a bare mention, for an agent without `settle`. */
const USUAL_SETTLE_MS = 3000
/** A burst lasts at most this long, or three times `settle` if that is more. */
const LONGEST_BURST_MS = 20_000
const MAX_BURST_MESSAGES = 10
/** A member who has had no reply for this long is not the one whom a running turn is for. */
const LONGEST_TURN_MS = 5 * 60_000

/** A trigger whose words a message had: it dealt with the message, or this kept it from doing so. */
export interface Triggered {
  readonly name: string
  readonly outcome: 'answered' | 'cooldown' | 'loop'
}

/** What the policy knows of a message. */
export interface Heard {
  readonly id: string
  readonly senderId: string
  readonly senderIsBot: boolean
  readonly text: string
  readonly direct: boolean
  readonly mentionsBot: boolean
  readonly quotesBot: boolean
  /** The other members whom it mentions or quotes. */
  readonly addressees?: readonly string[]
  /** It mentions the bot, and holds nothing else. */
  readonly bare?: boolean
  /** It made the agent break off an answer to its sender. */
  readonly cutsIn?: boolean
  readonly trigger?: Triggered
  /** A turn is running, which a yes would join. */
  readonly busy: boolean
}

/** All else that a decision depends on. */
export interface Conditions {
  readonly will: Will
  readonly timezone: string
  readonly now: number
  /** From 0 up to, but not including, 1. */
  random(): number
  readonly perMemberPerMinute: number
  readonly hold?: 'muted' | 'paused'
  /** The judge has yet to answer about an earlier message. */
  readonly isJudging?: boolean
}

type Addressed = 'direct' | 'mention' | 'quote' | 'name' | 'follow-up' | 'burst'
type Unaddressed = 'keyword' | 'ambient' | 'judge'
type HeldBack =
  | 'muted'
  | 'paused'
  | 'trigger'
  | 'not-addressed'
  | 'not-willing'
  | 'between-others'
  | 'unjudged'
  | 'judge-resting'
  | 'judge-declined'
  | 'judge-failed'
  | 'from-bot'
  | 'bot-limit'
  | 'loop'
  | 'rate-limit'
  | 'busy'
  | 'quiet-hours'
  | 'cooldown'
  | 'hourly-cap'

/** Why the agent speaks, or why it does not. */
export type Reason = Addressed | Unaddressed | HeldBack

/** Whether the agent spoke up by itself, so that nobody is waiting for its words. */
export function isUnaddressed(reason: string | undefined): reason is Unaddressed {
  return reason === 'keyword' || reason === 'ambient' || reason === 'judge'
}

/** `state` is the one to decide the channel's next message with. */
export interface Decision {
  readonly speak: boolean
  readonly reason: Reason
  /** The answer is to wait until then, for what else the member writes. */
  readonly waitsUntil?: number
  readonly state: WillState
}

/** Decides whether to answer a message. Pure: the clock and chance come in through `conditions`. */
export function decide(message: Heard, state: WillState, conditions: Conditions): Decision {
  const { hold, now } = conditions
  if (hold) return { speak: false, reason: hold, state }
  if (message.trigger?.outcome === 'answered') return { speak: false, reason: 'trigger', state }

  const burst = openBurst(findMember(state, message.senderId), now)
  if (burst && (burst.addressed || !howAddressed(message, state, conditions))) {
    // The limits were met, and counted, with an earlier message.
    return waitForMore({ speak: true, reason: 'burst', state }, message, conditions, burst)
  }

  const decision = decideAlone(message, state, conditions)
  // A turn that is at work for this member takes up what they add with its next step.
  const settles = conditions.will.settleMs && !isBeingAnswered(message, state, now)
  const waits = decision.speak && (burst || message.bare || settles)
  return waits ? waitForMore(decision, message, conditions, burst) : decision
}

function waitForMore(
  decision: Decision,
  { senderId, bare }: Heard,
  { will, now }: Conditions,
  earlier?: Burst,
): Decision {
  const settleMs = will.settleMs ?? USUAL_SETTLE_MS
  const since = earlier?.since ?? now
  const messages = (earlier?.messages ?? 0) + 1
  const pause = Math.max(settleMs, bare ? AFTER_BARE_MENTION_MS : 0)
  const bound = since + Math.max(LONGEST_BURST_MS, 3 * settleMs)
  const until = messages < MAX_BURST_MESSAGES ? Math.min(now + pause, bound) : now
  const addressed =
    earlier && decision.reason === 'burst' ? earlier.addressed : !isUnaddressed(decision.reason)
  const state = noteBurst(decision.state, senderId, { since, until, messages, addressed })
  return { ...decision, waitsUntil: until, state }
}

function isBeingAnswered({ senderId, busy }: Heard, state: WillState, now: number): boolean {
  const sender = findMember(state, senderId)
  return busy && sender?.status === 'waiting' && isWithin(LONGEST_TURN_MS, sender.servedAt, now)
}

/** For a message that no burst carries along. */
function decideAlone(message: Heard, state: WillState, conditions: Conditions): Decision {
  const { now } = conditions
  const addressed = howAddressed(message, state, conditions)
  if (!addressed) return decideUnaddressed(message, state, conditions)

  const held = holdAddressed(message, state, conditions)
  if (held) return { speak: false, reason: held, state }
  const next = noteAccepted(state, { ...message, addressed: true }, now)
  return { speak: true, reason: addressed, state: next }
}

/** Nothing if the message is not meant for the agent. */
export function howAddressed(
  message: Heard,
  state: WillState,
  conditions: Pick<Conditions, 'will' | 'now'>,
): Addressed | undefined {
  const { will, now } = conditions
  if (message.direct) return 'direct'
  if (message.mentionsBot) return 'mention'
  if (message.quotesBot) return 'quote'
  if (will.names.some((name) => containsWord(message.text, name))) return 'name'
  if (message.cutsIn) return 'follow-up'

  if (will.followUpMs > 0 && isBeingAnswered(message, state, now)) return 'follow-up'
  const sender = findMember(state, message.senderId)
  if (sender?.status !== 'answered') return undefined
  return isWithin(will.followUpMs, sender.servedAt, now) ? 'follow-up' : undefined
}

function holdAddressed(
  message: Heard,
  state: WillState,
  conditions: Conditions,
): HeldBack | undefined {
  const { now, perMemberPerMinute } = conditions
  if (message.senderIsBot && state.botStreak >= MAX_BOT_STREAK) return 'bot-limit'
  if (isLoop(message, state, now)) return 'loop'
  const earlier = findMember(state, message.senderId)?.addressedAt ?? []
  return inLastMinute(earlier, now).length >= perMemberPerMinute ? 'rate-limit' : undefined
}

function decideUnaddressed(message: Heard, before: WillState, conditions: Conditions): Decision {
  const { will, now } = conditions
  const hasKeyword = will.keywords.some((keyword) => containsWord(message.text, keyword))
  if (!hasKeyword && will.ambient === 0 && !will.judge) {
    return { speak: false, reason: 'not-addressed', state: before }
  }
  if (message.senderIsBot) return { speak: false, reason: 'from-bot', state: before }

  const state = { ...noteTalk(before, now), talk: noteExchanges(before.talk, message, now) }
  const held = holdUnaddressed(message, state, conditions)
  if (held) return { speak: false, reason: held, state }

  if (!hasKeyword && isInExchange(state.talk, message.senderId)) {
    return { speak: false, reason: 'between-others', state }
  }

  if (!hasKeyword && will.judge) return referToJudge(state, conditions)

  const chance = (will.ambient * state.willingness.score) / FULL_WILLINGNESS
  if (!hasKeyword && conditions.random() >= chance)
    return { speak: false, reason: 'not-willing', state }
  const next = noteAccepted(state, { ...message, addressed: false }, now)
  return { speak: true, reason: hasKeyword ? 'keyword' : 'ambient', state: next }
}

/** `unjudged` asks for the judge's verdict, which `decideJudged` then takes. */
function referToJudge(state: WillState, { now, isJudging }: Conditions): Decision {
  const earlier = inLastMinute(state.judgedAt ?? [], now)
  if (isJudging || earlier.length >= MAX_JUDGED_PER_MINUTE) {
    return { speak: false, reason: 'judge-resting', state }
  }
  return { speak: false, reason: 'unjudged', state: { ...state, judgedAt: [...earlier, now] } }
}

/** A yes is held to the same limits once more, since the talk has gone on meanwhile. */
export function decideJudged(
  message: Heard,
  verdict: boolean | undefined,
  state: WillState,
  conditions: Conditions,
): Decision {
  if (!verdict) {
    return { speak: false, reason: verdict === false ? 'judge-declined' : 'judge-failed', state }
  }
  const held =
    conditions.hold ??
    holdUnaddressed(message, state, conditions) ??
    (isInExchange(state.talk, message.senderId) ? 'between-others' : undefined)
  if (held) return { speak: false, reason: held, state }
  const next = noteAccepted(state, { ...message, addressed: false }, conditions.now)
  return { speak: true, reason: 'judge', state: next }
}

function holdUnaddressed(
  message: Heard,
  state: WillState,
  conditions: Conditions,
): HeldBack | undefined {
  const { will, timezone, now } = conditions
  if (isLoop(message, state, now)) return 'loop'
  if (message.busy || state.members.some((it) => openBurst(it, now))) return 'busy'
  if (isQuiet(will.quietHours, timezone, now)) return 'quiet-hours'
  if (isWithin(will.cooldownMs, state.repliedAt, now)) return 'cooldown'
  return inLastHour(state.unaddressedAt, now).length >= will.maxPerHour ? 'hourly-cap' : undefined
}

/** Many platforms have no bot flag, so a bot is known only by never tiring. */
function isLoop({ senderId, busy, direct }: Heard, state: WillState, now: number): boolean {
  const rounds = roundsSoFar(findMember(state, senderId), busy, now)
  return rounds >= (direct ? MAX_DIRECT_ROUNDS : MAX_GROUP_ROUNDS)
}

/** A span of 0 is off, even when the clock has been set back. */
function isWithin(spanMs: number, since: number | undefined, now: number): boolean {
  return since !== undefined && Math.max(0, now - since) < spanMs
}

/** Whether the zone's clocks show a time from `from` up to, but not including, `to`. */
function isQuiet(hours: Will['quietHours'], timeZone: string, now: number): boolean {
  if (!hours) return false
  const { from, to } = hours
  const { hour, minute } = localTime(timeZone, now)
  const minutes = hour * MINUTES_PER_HOUR + minute
  return from <= to ? minutes >= from && minutes < to : minutes >= from || minutes < to
}

/** Whether `text` holds `word`: as a whole word in English, anywhere inside Chinese. */
function containsWord(text: string, word: string): boolean {
  return standsIn(fold(text), fold(word))
}
