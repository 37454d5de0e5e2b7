import type { Overrides } from '@agentdir/directory'
import type { Binding } from '../bindings/bindings'
import type { Caller, Channel } from '../koishi/channel'
import type { CallProblem } from '../util/tool-errors'
import type { Heard, Reason } from '../will/policy'

interface RecordBase {
  id: string
  /** When it began, in milliseconds. */
  at: number
  agent: string
  channel: Channel
  /** Where the channel's binding came from. */
  binding?: Binding['source']
  /** What the channel had in place of the folder's settings. */
  overrides?: Omit<Overrides, 'note'>
  /** Absent when no person asked. */
  caller?: Caller
}

/** A part of a request to the model. Each has a text under `agentdir.moderated`. */
export type Moderated =
  'request' | 'instructions' | 'message' | 'image' | 'answer' | 'tool' | 'context'

/** What a member's message showed beside its words. */
export interface Looks {
  mentions?: Pick<Caller, 'id' | 'name'>[]
  /** Their addresses among the host's assets. Empty for one that the host does not keep. */
  pictures?: string[]
}

/** Why a message did or did not start a turn. */
export interface DecisionRecord extends RecordBase, Looks {
  kind: 'decision'
  /** All that the policy saw, so that the decision can be made again. */
  message: Heard
  /** The message as a `MessageRecord` has it, if that is more than the text which the policy saw. */
  written?: string
  speak: boolean
  reason: Reason | 'budget'
  /** When the answer was due, unless the member wrote more. Absent if it did not wait. */
  waitsUntil?: number
  /** The random number, if the decision took one. */
  draw?: number
  /** If `will.judge` was asked. */
  judgement?: Judgement
}

/** What a judge made of a message. It has a verdict, or else an error. */
export interface Judgement {
  model: string
  speak?: boolean
  /** In its own words. */
  why?: string
  error?: string
  ms: number
  tokens: Tokens
}

export interface ApprovalRecord {
  outcome: 'approved' | 'declined' | 'expired' | 'stopped' | 'undelivered'
  by?: Caller
}

/** One call through the gate, with the calls made under it. */
export interface CallRecord {
  tool: string
  input: unknown
  at: number
  ms: number
  outcome: 'ok' | 'failed' | 'refused' | 'unfinished'
  /** The start of the output, or why the call failed or was refused. */
  output: string
  /** Why it did not run. */
  problem?: CallProblem
  approval?: ApprovalRecord
  /** For whom it was made, where the turn had passed on. Otherwise that is the turn's `caller`. */
  caller?: Caller
  /** The images that it returned, as indexes into those of the turn. */
  images?: number[]
  calls: CallRecord[]
}

/** A message that started or joined a turn. A mention reads `@id`, and a picture `[img]`. */
export interface MessageRecord extends Looks {
  /** The platform's. Its text is empty once it has been recalled. */
  id?: string
  /** When it joined. Absent for those that the turn began with. */
  at?: number
  name: string
  text: string
}

/** Something said in the agent's name. */
export interface ReplyRecord {
  text: string
  /** False for a script's result, and for core's own questions and notices. */
  byModel: boolean
  /** Indexes into the images of the turn. */
  images: number[]
}

export interface ImageRecord {
  mediaType: string
  /** In bytes. */
  size: number
}

/** Amounts by currency, such as `{ CNY: 0.12 }`. Currencies are never added up or converted. */
export type Money = Record<string, number>

/** What calls of models cost, at the prices that the operator had set. */
export interface Cost {
  amounts: Money
  /** Whether some of the calls had no price, so that the true cost is higher. */
  partial: boolean
}

export interface Tokens {
  /** Cached input included. */
  input: number
  cached: number
  output: number
  /** What counts against the budgets. */
  charged: number
  /** Whether a provider reported no usage for some step. */
  estimated: boolean
  /** Absent if no call had a price. It is an estimate whenever the tokens are. */
  cost?: Cost
}

/** Why core ended a turn early. */
export type StopReason =
  | 'tool-budget'
  | 'repeated-failure'
  | 'repeated-send'
  | 'budget'
  | 'stopped'
  | 'paused'
  | 'muted'
  | 'declined'

/** Whether a person ended the turn, by stopping it or by silencing its channel. */
export function isByAdmin(outcome: TurnRecord['outcome'] | undefined): boolean {
  return outcome === 'stopped' || outcome === 'paused' || outcome === 'muted'
}

const BLOCK_ORIGINS = ['schedule', 'event', 'trigger', 'feed', 'webhook'] as const

/** A block of the folder that starts turns though nobody has asked the agent. */
export type BlockOrigin = (typeof BLOCK_ORIGINS)[number]

export function isBlockOrigin(origin: TurnRecord['origin']): origin is BlockOrigin {
  return BLOCK_ORIGINS.some((candidate) => candidate === origin)
}

export interface TurnRecord extends RecordBase {
  kind: 'turn'
  /** What started it: a message for the model, a block of the folder, a command or a plugin. */
  origin: 'message' | BlockOrigin | 'reminder' | 'command' | 'service' | Aside['origin']
  /** The decision that started it. */
  decision?: Pick<DecisionRecord, 'id' | 'reason'> & Pick<Judgement, 'why'>
  /** Those whose messages joined it. */
  joiners: Caller[]
  /** The name of the block that started it, or the text of the reminder. */
  task?: string
  messages?: MessageRecord[]
  replies?: ReplyRecord[]
  images?: ImageRecord[]
  ms: number
  outcome: 'done' | 'failed' | 'aborted' | StopReason
  error?: string
  /** Set if a restart, a reload or a kill has `aborted` it. */
  cutOff?: true
  /** Set while it is not over. Its `outcome` then means nothing yet. */
  state?: 'running' | 'waiting'
  /** Set if it was `stopped` because the messages that it answered were recalled. */
  recalled?: true
  /** Set if nothing was sent because the model chose to say nothing. */
  choseSilence?: true
  /** How many chat messages were left out, because the reply had more than `sendLimit.reply`. */
  cutMessages?: number
  /** What the content filter of the model's provider refused, where the host says so. */
  moderated?: Moderated[]
  calls: CallRecord[]
  tokens: Tokens
  /** `unconfirmed`: the model spoke, but the host had not reported the sending when the turn ended. */
  delivery: 'delivered' | 'failed' | 'silent' | 'unconfirmed'
}

/**
 * What happens outside any turn is recorded as a small one. `background` has tokens, such as those of
 * a summary. `notice` has words, such as that a cap is reached.
 */
export interface Aside extends Pick<RecordBase, 'agent' | 'channel' | 'caller'> {
  origin: 'background' | 'notice'
  tokens?: Tokens
  replies?: ReplyRecord[]
  delivery?: TurnRecord['delivery']
}

export function isAside(record: LedgerRecord): boolean {
  return record.kind === 'turn' && (record.origin === 'background' || record.origin === 'notice')
}

/** A send that the host reported as failed after its turn had been recorded. */
export interface DeliveryRecord extends RecordBase {
  kind: 'delivery'
  turnId: string
  error: string
}

/** The `error` of a turn whose member was turned away from the line. */
export const WAITED_TOO_LONG = 'waited too long behind other members'

/** The `error` of a turn whose agent left the channel while its member was writing. */
export const REBOUND = 'the binding of the channel changed'

/** The key of the text under `agentdir.outcomes` that says how a turn ended. */
export function endingOf({ outcome, recalled, choseSilence, cutOff, error }: TurnRecord): string {
  if (error === WAITED_TOO_LONG && outcome === 'aborted') return 'waited-too-long'
  if (error === REBOUND && outcome === 'aborted') return 'rebound'
  if (cutOff && outcome === 'aborted') return 'cut-off'
  if (choseSilence) return 'chose-silence'
  return recalled ? 'recalled' : outcome
}

/** The bytes of one of a turn's images. Each has a line of its own, so that lists can pass over it. */
export interface Attachment {
  turnId: string
  index: number
  bytes: Uint8Array
}

export type LedgerRecord = DecisionRecord | TurnRecord | DeliveryRecord
