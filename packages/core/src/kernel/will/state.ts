import type { Talk } from './exchanges'

const MINUTE_MS = 60_000
const HOUR_MS = 60 * MINUTE_MS
/** Beyond this, the member who was served longest ago is forgotten. */
const MAX_MEMBERS = 50
const WILLINGNESS_HALF_LIFE_MS = 5 * MINUTE_MS
/** Willingness rises by one with each message, up to this. */
export const FULL_WILLINGNESS = 10

/** What the policy remembers of one channel. */
export interface WillState {
  readonly repliedAt?: number
  /** Those served lately, the latest last. */
  readonly members: readonly ServedMember[]
  /** When the unaddressed turns of the last hour began. */
  readonly unaddressedAt: readonly number[]
  /** Messages of flagged bots taken up since a person last addressed the agent. */
  readonly botStreak: number
  readonly talk?: Talk
  /** When the judge was asked in the last minute. */
  readonly judgedAt?: readonly number[]
  readonly willingness: { readonly score: number; readonly at: number }
}

/** Someone whose message was taken up. */
export interface ServedMember {
  readonly id: string
  /** `answered` lasts until someone else's message is taken up. */
  readonly status: 'waiting' | 'answered' | 'past'
  /** When we last took up their message or replied to it. */
  readonly servedAt: number
  /** Of the unbroken exchange with them. */
  readonly rounds: number
  /** When their addressed messages of the last minute were taken up. */
  readonly addressedAt: readonly number[]
  /** Their latest, if its answer was made to wait. */
  readonly burst?: Burst
}

/** Messages that one member writes in a row, and that one turn answers. */
export interface Burst {
  readonly since: number
  /** When it is over, unless they write again. */
  readonly until: number
  readonly messages: number
  /** False while it is only talk that the agent chose to join. */
  readonly addressed: boolean
}

/** A message that the policy said yes to. */
interface Accepted {
  readonly senderId: string
  readonly senderIsBot: boolean
  readonly busy: boolean
  readonly addressed: boolean
}

/** The state of a channel where nothing has been said. With every key, its copies share one shape. */
export const INITIAL_STATE: WillState = {
  repliedAt: undefined,
  talk: undefined,
  judgedAt: undefined,
  members: [],
  unaddressedAt: [],
  botStreak: 0,
  willingness: { score: 0, at: 0 },
}

/** Notes that a turn's reply is out, which answers all who started or joined the turn. */
export function noteReply(state: WillState, now: number): WillState {
  const members = state.members.map((member): ServedMember => {
    if (member.status !== 'waiting' || openBurst(member, now)) return member
    return { ...member, status: 'answered', servedAt: now }
  })
  return { ...state, members, repliedAt: now }
}

/** Raises willingness by one message. */
export function noteTalk(state: WillState, now: number): WillState {
  const { score, at } = state.willingness
  const left = score * 0.5 ** (Math.max(0, now - at) / WILLINGNESS_HALF_LIFE_MS)
  return { ...state, willingness: { score: Math.min(FULL_WILLINGNESS, left + 1), at: now } }
}

/** Notes that a message starts or joins a turn. */
export function noteAccepted(state: WillState, message: Accepted, now: number): WillState {
  const { senderId, senderIsBot, busy, addressed } = message
  const others = state.members
    .filter(({ id }) => id !== senderId)
    .map((member): ServedMember => {
      const isOwed = (busy && member.status === 'waiting') || openBurst(member, now)
      return isOwed ? member : { ...member, status: 'past' }
    })
    .filter(({ status, servedAt }) => status === 'waiting' || now - servedAt < MINUTE_MS)
  const sender = serve(findMember(state, senderId), message, now)

  const keptStreak = addressed ? 0 : state.botStreak
  return {
    ...state,
    members: [...others, sender].slice(-MAX_MEMBERS),
    // A spread would leave spare room in the list, for each of thousands of channels.
    unaddressedAt: inLastHour(state.unaddressedAt, now).concat(addressed ? [] : now),
    botStreak: senderIsBot ? state.botStreak + 1 : keptStreak,
    willingness: { score: 0, at: now },
  }
}

/** Notes how a member's burst now stands. Without one, it is over. */
export function noteBurst(state: WillState, senderId: string, burst?: Burst): WillState {
  const members = state.members.map((it) => (it.id === senderId ? { ...it, burst } : it))
  return { ...state, members }
}

/** The burst that a member may still add to. */
export function openBurst(member: ServedMember | undefined, now: number): Burst | undefined {
  return member?.burst && now < member.burst.until ? member.burst : undefined
}

function serve(member: ServedMember | undefined, message: Accepted, now: number): ServedMember {
  const { senderId, busy, addressed } = message
  // A burst that one reply answers is one round.
  const isSameRound = busy && member?.status === 'waiting'
  return {
    id: senderId,
    status: 'waiting',
    servedAt: now,
    rounds: roundsSoFar(member, busy, now) + (isSameRound ? 0 : 1),
    addressedAt: inLastMinute(member?.addressedAt ?? [], now).concat(addressed ? now : []),
  }
}

/** Only the member's own pause ends an exchange, so that others' talk cannot feed a loop. */
export function roundsSoFar(member: ServedMember | undefined, busy: boolean, now: number): number {
  if (!member) return 0
  // A peer can answer the first part of a slow reply before that reply has been noted.
  const isBeingAnswered = busy && member.status !== 'past'
  return isBeingAnswered || now - member.servedAt < MINUTE_MS ? member.rounds : 0
}

/** Absent when they have not been served lately. */
export function findMember(state: WillState, id: string): ServedMember | undefined {
  return state.members.find((member) => member.id === id)
}

/** Those of `times` that count towards a limit by the minute. */
export function inLastMinute(times: readonly number[], now: number): number[] {
  return times.filter((time) => now - time < MINUTE_MS)
}

/** Those of `times` that count towards a limit by the hour. */
export function inLastHour(times: readonly number[], now: number): number[] {
  return times.filter((time) => now - time < HOUR_MS)
}
