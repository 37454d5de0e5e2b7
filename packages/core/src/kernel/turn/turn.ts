import { randomUUID } from 'node:crypto'
import { type Context, type Element, h, omit, type Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import type { Binding } from '../bindings/bindings'
import { addTokens, NO_TOKENS } from '../budget/tokens'
import { type Caller, type Channel, placeOf } from '../koishi/channel'
import {
  type Aside,
  type CallRecord,
  isBlockOrigin,
  type Moderated,
  type StopReason,
  type Tokens,
  type TurnRecord,
} from '../ledger/records'
import { textOf, Transcript } from '../ledger/transcript'
import { isUnaddressed } from '../will/policy'
import { Allowance } from './allowance'
import type { Delivery, Host, Task } from './host'
import { ToolBudget } from './tool-budget'
import { WaitClock } from './wait-clock'

/** Made once, since `abort` would make one with a stack trace at the end of every turn. */
const ENDED = new DOMException('This operation was aborted', 'AbortError')

/** Who or what a turn is for. */
export interface Cause {
  origin: TurnRecord['origin']
  /** Of the block that started it. */
  name?: string
  /** For an event, the ids of the members whom it is about. */
  memberIds?: string[]
  /** Absent when no person asked. */
  caller?: Caller
  /** The message that started it. */
  session?: Session
  /** What its member went on to write while the answer waited. */
  later?: Session[]
  decision?: TurnRecord['decision']
  task?: Task & { id: string }
}

/** The cause of the turn in which the model carries out a task. */
export function causeOfTask(task: Task, id: string): Cause {
  const { origin, title: name = task.name, caller, memberIds, replyTo: session } = task
  return { origin, name, caller, memberIds, session, task: { ...task, id } }
}

export interface TurnOptions extends Cause {
  agent: Snapshot
  channel: Channel
  binding?: Binding['source']
  /** An operator's trial, which must not reach what the agent shares between real channels. */
  scratch?: boolean
}

/** Keeps the ledger abreast of turns. */
export interface TurnFollower {
  isRunning(turn: Turn): boolean
  noteChange(turn: Turn): void
  endWait(session: Session | undefined): void
  writeAside(aside: Aside): void
}

/** All that a turn touches by itself. */
export interface TurnNeeds {
  ctx: Context
  now(): number
  say: Host['say']
  messagesPerReply?: number
  recorder?: TurnFollower
}

/** Follows what people do during a turn, which can then wait for them and pass from one to the next. */
export interface TurnListener {
  /** Whether the turn is doing nothing but wait. */
  readonly isWaiting: boolean
  /** Whether it has waited long enough, and is to end without another step. */
  readonly isOver: boolean
  /** Something needs the turn to end. It may finish its work, but waits no more. */
  release(): void
  /** To be awaited before each step of the model. Gives a note for that step. */
  beforeStep(): Promise<string | undefined>
  /** Between steps, hands the turn over to the next member in line, if there is one. */
  passOn(): boolean
  /** What a tool's result is to end with. Each piece of news is given once. */
  newsText(): Promise<string>
}

/** One piece of work by one agent in one channel: a turn of the model, or a chat command. */
export class Turn {
  readonly id = randomUUID()
  /** Pinned, so that an edit never changes the agent under a running turn. */
  readonly agent: Snapshot
  readonly channel: Channel
  /** Whose rights and budget it has: at first whoever started it, until it is handed over. */
  caller?: Caller
  session?: Session
  readonly startedAt: number

  /** Others whose messages joined. The turn has the least rights among them and the caller. */
  joiners: Caller[] = []
  /** All but the starter who have had a part in it. */
  readonly everJoined: Caller[] = []
  /** The ids of the messages that it answers. A member who joined without one counts as `undefined`. */
  readonly askedBy: (string | undefined)[] = []
  readonly toolBudget: ToolBudget
  readonly allowance: Allowance
  readonly waits = new WaitClock()
  readonly calls: CallRecord[] = []
  readonly transcript = new Transcript()
  tokens = NO_TOKENS
  /** What became of the latest words that were not the model's, such as an apology. */
  postsDelivery: TurnRecord['delivery'] = 'silent'
  stopReason?: StopReason
  /** Set if it was stopped because nobody's message was left to answer. */
  recalled?: true
  /** Whether the model's latest answer was that it has nothing to say. */
  choseSilence = false
  readonly moderated = new Set<Moderated>()
  /** What the model has said, so that it does not say it again. */
  readonly said = new Set<string>()
  /** Set by a feature as the turn begins, if it is to stay open for people. */
  listener?: TurnListener

  private readonly controller = new AbortController()
  private placeKey?: string
  private wasJoined = false

  constructor(
    private readonly needs: TurnNeeds,
    readonly options: TurnOptions,
  ) {
    this.agent = options.agent
    this.channel = options.channel
    this.caller = options.caller
    this.session = options.session
    this.startedAt = needs.now()
    this.toolBudget = new ToolBudget(options.agent.toolBudget)
    this.allowance = new Allowance(
      () => (this.isUnasked ? undefined : this.i18n('reply-cut')),
      needs.messagesPerReply,
    )
    this.transcript.hear(options)
    this.askedBy.push(options.session?.event.message?.id)
    for (const session of options.later ?? []) {
      this.transcript.hear({ caller: options.caller, session })
      this.askedBy.push(session.event.message?.id)
    }
  }

  get signal(): AbortSignal {
    return this.controller.signal
  }

  /** The time on the bot's clock, which a folder test replaces. */
  now(): number {
    return this.needs.now()
  }

  /** The key of all that this agent keeps in this channel. */
  get place(): string {
    return (this.placeKey ??= placeOf(this.agent.id, this.channel))
  }

  /** Whether nobody is waiting for its words. The chat is then told nothing of what goes wrong. */
  get isUnasked(): boolean {
    const { origin, decision } = this.options
    if (this.wasJoined) return false
    // A trigger may answer in the agent's place.
    if (origin === 'trigger') return !this.channel.direct && !this.session?.stripped.appel
    return isBlockOrigin(origin) || isUnaddressed(decision?.reason)
  }

  /** The caller with the least rights of all who joined, for code that checks rights itself. */
  get leastCaller(): Caller | undefined {
    if (!this.caller) return undefined
    const people = [this.caller, ...this.joiners]
    const authority = Math.min(...people.map((person) => person.authority))
    return { ...this.caller, authority, isAdmin: people.every((person) => person.isAdmin) }
  }

  /** Whether this is another member's conversation, which a member's message must not join. */
  shutsOut(memberId: string | undefined): boolean {
    if (this.options.origin !== 'message' || this.agent.collaboration) return false
    return this.caller?.id !== memberId
  }

  join(caller: Caller, session?: Session): void {
    this.transcript.hear({ caller, session }, this.now())
    if (session) this.needs.recorder?.endWait(session)
    this.noteChange()
    this.wasJoined = true
    this.allowance.renew()
    const isCaller = (other?: Caller): boolean => other?.id === caller.id
    if (![this.caller, ...this.joiners].some(isCaller)) this.joiners.push(caller)
    const isNew = ![this.options.caller, ...this.everJoined].some(isCaller)
    if (isNew) this.everJoined.push(caller)
    if (isNew || session) this.askedBy.push(session?.event.message?.id)
  }

  /**
   * Goes on as if this message had started the turn. All who had a say stay joined, since the model
   * may still be following what they told it.
   */
  handOver({ caller, session }: { caller: Caller; session?: Session }, others: Caller[]): void {
    const earlier = this.caller ? [this.caller, ...this.joiners] : this.joiners
    this.caller = caller
    this.session = session
    this.joiners = []
    for (const member of [caller, ...others, ...earlier]) this.join(member)
    this.toolBudget.renew()
  }

  /** A text under `agentdir`, in the language of the chat. */
  i18n(key: string, params: object = {}): Element[] {
    const path = `agentdir.${key}`
    return this.session?.i18n(path, params) ?? this.needs.ctx.i18n.render([], [path], params)
  }

  /** Without an allowance it always goes, as core's own questions and notices must. */
  async say(content: Element[], allowance?: Allowance, words?: string): Promise<Delivery> {
    // The transcript has the model's `words` already, in whatever form they are sent.
    const isInTurn = this.isRunning
    if (!words && isInTurn) this.notePost(content)
    const sent = await this.needs.say({
      channel: this.channel,
      agent: this.agent.id,
      content,
      words,
      replyTo: this.session,
      commandBy: this.options.origin === 'command' ? this.caller : undefined,
      allowance,
    })
    const delivery = sent.delivered ? 'delivered' : 'failed'
    if (!words && isInTurn) this.postsDelivery = delivery
    else if (!words) this.notePost(content, delivery)
    return sent
  }

  /** Takes note of words that go to the chat in some other way, such as a command's answer. */
  notePost(content: Element[], delivery: TurnRecord['delivery'] = 'unconfirmed'): void {
    if (content.length === 0) return
    if (!this.isRunning) return this.noteLateWords(content, false, delivery)
    this.transcript.post(content)
    this.postsDelivery = delivery
    this.noteChange()
  }

  noteSpeech(text: string): void {
    if (!this.isRunning) return this.noteLateWords([h.text(text)], true, 'unconfirmed')
    this.transcript.speak(text)
    this.noteChange()
  }

  /** What is spent before it begins or after it has ended gets a record of its own. */
  noteTokens(tokens: Tokens): void {
    if (this.isRunning) this.tokens = addTokens(this.tokens, tokens)
    else if (tokens.charged > 0) this.writeAside({ origin: 'background', tokens })
    this.noteChange()
  }

  /** Its record would now read differently. */
  noteChange(): void {
    this.needs.recorder?.noteChange(this)
  }

  /** Says what counts among the messages of the reply. */
  reply(content: Element[]): Promise<Delivery> {
    return this.say(content, this.allowance)
  }

  /** Posts what a script returned, which may be nothing, and gives the outcome as the ledger has it. */
  async post(content: Element[]): Promise<Pick<TurnRecord, 'delivery' | 'error'>> {
    if (content.length === 0) return { delivery: 'silent' }
    const sent = await this.reply(content)
    return sent.delivered ? { delivery: 'delivered' } : { delivery: 'failed', error: sent.error }
  }

  /** What each of the ledger's records says of where and for whom. */
  heading(): Pick<TurnRecord, 'at' | 'agent' | 'channel' | 'binding' | 'overrides' | 'caller'> {
    const { agent, channel, binding, caller } = this.options
    const overrides = agent.overrides && omit(agent.overrides, ['note'])
    return { at: this.startedAt, agent: agent.name, channel, binding, overrides, caller }
  }

  /** Ends the turn early. The model gets no further step. */
  stop(reason: StopReason): void {
    this.stopReason ??= reason
    this.end()
  }

  /** Ends whatever the turn still has running or waiting. */
  end(): void {
    this.controller.abort(ENDED)
  }

  private get isRunning(): boolean {
    return this.needs.recorder?.isRunning(this) ?? true
  }

  private noteLateWords(
    content: Element[],
    byModel: boolean,
    delivery: TurnRecord['delivery'],
  ): void {
    const replies = [{ text: textOf(content), byModel, images: [] }]
    this.writeAside({ origin: 'notice', replies, delivery })
  }

  private writeAside(aside: Omit<Aside, 'agent' | 'channel'>): void {
    const { agent, channel, caller } = this
    this.needs.recorder?.writeAside({ agent: agent.name, channel, caller, ...aside })
  }
}
