import type { Element, Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import type { Bindings } from '../bindings/bindings'
import type { Price } from '../budget/money'
import type { Usage } from '../budget/tokens'
import type { Caller, Channel } from '../koishi/channel'
import type { Log } from '../koishi/log'
import type { BlockOrigin, StopReason, TurnRecord } from '../ledger/records'
import type { Allowance } from './allowance'
import type { ModelsApi } from './models'

export type Delivery =
  { delivered: true; messageIds: string[] } | { delivered: false; error: string }

/** How a turn ended. */
export type Ending = Pick<TurnRecord, 'cutOff' | 'outcome' | 'error' | 'delivery'>

export function failedWith(error: string): Ending {
  return { outcome: 'failed', error, delivery: 'silent' }
}

export interface Speech {
  channel: Channel
  /** The id of the one who speaks. It may no longer be the channel's agent. */
  agent: string
  /** Elements and never markup, so that text stays text. */
  content: Element[]
  /** What the content says, if it is the model's text in another form. */
  words?: string
  /** The message being answered. Official QQ accepts nothing but answers. */
  replyTo?: Session
  /** Set if that message is a command: who sent it. */
  commandBy?: Caller
  allowance?: Allowance
}

/** A prompt from the agent's author, or one that a member left in a reminder. */
export interface Task {
  origin: BlockOrigin | 'reminder'
  /** Of the block, or of the reminder's member. */
  name: string
  /** What people know it by, if that is not its `name`. */
  title?: string
  /** Whose rights it has and whose budget it spends. */
  caller?: Caller
  /** For an event, the ids of the members whom it is about. */
  memberIds?: string[]
  /** The message that set it off. */
  replyTo?: Session
  prompt: string
  /** The history that it has to itself. Absent: the channel's chat. */
  session?: string
}

/** One request to a model, outside any turn. */
export interface Question {
  /** The limit that a host names if it cannot ask at all. `no-judge` by default. */
  limit?: 'no-screening'
  /** Absent: the host's own. */
  model?: string
  system: string
  prompt: string
  signal: AbortSignal
  onSpend(usage: Usage): void
}

/** Turns texts into vectors that lie close together if the texts mean the same. */
export interface Embedder {
  /** Vectors of two models cannot be compared. */
  model: string
  /** One request. It rejects with a `TextRefused` if the fault may lie in the texts. */
  embed(texts: string[], signal: AbortSignal): Promise<{ vectors: number[][]; usage: Usage }>
}

export class TextRefused extends Error {
  override name = 'TextRefused'
}

/** A request for one picture. */
export interface Drawing extends Pick<Question, 'prompt' | 'signal' | 'onSpend'> {
  maxBytes: number
}

export interface DrawingFailure {
  failure: 'no-model' | 'moderated' | 'late' | 'too-large' | 'failed'
  /** For operators only. */
  reason: string
}

/** Something that the present host cannot do for a channel. Each has a text under `agentdir.limits`. */
export type HostLimit =
  | 'no-host'
  | 'not-joined'
  | 'maybe-not-joined'
  | 'former-persona'
  | 'former-will'
  | 'host-persona'
  | 'frozen-prompt'
  | 'shared-history'
  | 'fixed-model'
  | 'unknown-model'
  | 'no-judge'
  | 'no-screening'
  | 'unknown-judge'
  | 'no-embedding'
  | 'no-image-model'
  | 'no-images'
  | 'no-tools'
  | 'no-interrupt'
  | 'other-will'
  | 'no-prices'
  | 'uncapped-model'
  | 'no-model-care'
  | 'basic-reading'
  | 'own-pace'

/** The limits that keep a new binding from applying in full. */
export const BINDING_OBSTACLES: HostLimit[] = [
  'no-host',
  'not-joined',
  'maybe-not-joined',
  'former-persona',
  'former-will',
  'shared-history',
]

/** As much of a turn as it takes to find and stop it. */
export interface Stoppable {
  id: string
  channel: Channel
  stop(reason: StopReason): void
}

/** Whether there is a host, and a model for it to call. */
export interface HostState {
  isRunning: boolean
  /** The host's own model as it is written, and whether the host can resolve that. */
  model?: { name: string; isKnown: boolean }
  /** The id of the host's entry in Koishi's configuration. Its form is at `/plugins/<id>`. */
  configId?: string
}

/** The chat as a turn's latest request has it. */
export interface ShownTalk {
  /** Members' own messages. */
  written: Element[][]
  /** In order: the model's answers, and the bundles and files that members passed on. */
  passages: { byModel: boolean; text: string }[]
}

/** The host, in core's own words. The folder `yesimbot/` translates. */
export interface Host {
  /** The one way in which core sends to a channel. It reports a failure, and never throws. */
  say(speech: Speech): Promise<Delivery>
  /** Has the model carry out a task, and resolves when that turn is over. */
  perform(channel: Channel, task: Task): Promise<Ending>
  /** The model's answer. Rejects if the host cannot ask it. */
  ask(question: Question): Promise<string>
  /** Nothing if no embedding model is set. Throws if the one that is set cannot be used. */
  embedder(): Embedder | undefined
  /** Rejects only at an abort. */
  draw(drawing: Drawing): Promise<{ bytes: Uint8Array } | DrawingFailure>
  /** Turns whose replies it has yet to send, though they may be over. Stopping one drops the rest. */
  stillSending(): Stoppable[]
  /** The bytes at an `artifact://` or `asset://` address that the model was given in a channel. */
  openStored(channel: Channel, address: string): Promise<Uint8Array | undefined>
  /** The bytes of a member's picture, also where the channel is not open. */
  openAsset(channel: Channel, address: string): Promise<Uint8Array | undefined>
  talkShownIn(turn: Pick<Stoppable, 'id' | 'channel'>): ShownTalk | undefined
  limitsIn(channel: Channel): HostLimit[]
  /** Those that hold wherever the agent serves. */
  limitsFor(agent: Snapshot): HostLimit[]
  /** Of the model that answers for the agent. */
  priceFor(agent: Snapshot): Price | undefined
  /** The `provider:model` that a name or an alias stands for, if the host knows it. */
  fullNameOf(model: string): string | undefined
  state(): HostState
  /** Where on the operator's network it fetches members' attachments from, if it says. */
  privateHosts(): readonly string[] | undefined
  /** For how many days it keeps history, if it says. 0 is for ever. */
  retentionDays(): number | undefined
  /** Its checks of models, if it has them. The topic `host` says when their health has changed. */
  models(): ModelsApi | undefined
  /** Whether it answers what is addressed to the bot even while core is away. */
  answersWithoutCore(): boolean
}

/** What a host is made with. */
export interface HostNeeds {
  log: Log
  now(): number
  bindings: Bindings
}
