import { randomUUID } from 'node:crypto'
import type { Element, Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import type { Binding } from '../bindings/bindings'
import { NO_TOKENS } from '../budget/tokens'
import { type Caller, type Channel, channelKey, storageKey } from '../koishi/channel'
import { ToolBudget } from './tool-budget'
import type { Request } from '../grants/requests'
import type { Delivery, Task } from './host'
import type { CallRecord, StopReason, TurnRecord } from '../ledger/records'
import { Transcript } from '../ledger/transcript'
import { Waits } from './wait-clock'
import type { Services } from '../services'

/** Made once, since `abort` would make one with a stack trace at the end of every turn. */
const ENDED = new DOMException('This operation was aborted', 'AbortError')

/** Who or what a turn is for. */
export interface Occasion {
  origin: TurnRecord['origin']
  /** Absent when no person asked. */
  caller?: Caller
  /** The message that started it. */
  session?: Session
  decision?: TurnRecord['decision']
  task?: Task & { id: string }
}

export interface TurnOptions extends Occasion {
  agent: Snapshot
  channel: Channel
  binding?: Binding['source']
  /** An operator's trial, which must not reach what the agent shares between real channels. */
  scratch?: boolean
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
  readonly toolBudget: ToolBudget
  readonly waits = new Waits()
  readonly calls: CallRecord[] = []
  readonly transcript = new Transcript()
  tokens = NO_TOKENS
  stopReason?: StopReason

  private readonly controller = new AbortController()
  private placeKey?: string

  constructor(
    readonly services: Services,
    readonly options: TurnOptions,
  ) {
    this.agent = options.agent
    this.channel = options.channel
    this.caller = options.caller
    this.session = options.session
    this.startedAt = services.now()
    this.toolBudget = new ToolBudget(options.agent.toolBudget)
    this.transcript.hear(options)
  }

  get signal(): AbortSignal {
    return this.controller.signal
  }

  /** The key of all that this agent keeps in this channel. */
  get place(): string {
    return (this.placeKey ??= storageKey(this.agent.name, channelKey(this.channel)))
  }

  /** What the agent may reach outside the sandbox. Not pinned: a withdrawal applies at once. */
  granted(): Request[] {
    return this.services.grants.granted(this.agent)
  }

  /** The caller with the least rights of all who joined, for code that checks rights itself. */
  get leastCaller(): Caller | undefined {
    if (!this.caller) return undefined
    const people = [this.caller, ...this.joiners]
    const authority = Math.min(...people.map((person) => person.authority))
    return { ...this.caller, authority, isAdmin: people.every((person) => person.isAdmin) }
  }

  join(caller: Caller, session?: Session): void {
    this.transcript.hear({ caller, session })
    const isCaller = (other?: Caller): boolean => other?.id === caller.id
    if (![this.caller, ...this.joiners].some(isCaller)) this.joiners.push(caller)
    if (![this.options.caller, ...this.everJoined].some(isCaller)) this.everJoined.push(caller)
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
    return this.session?.i18n(path, params) ?? this.services.ctx.i18n.render([], [path], params)
  }

  say(content: Element[]): Promise<Delivery> {
    this.transcript.post(content)
    return this.services.say({
      channel: this.channel,
      agent: this.agent.name,
      content,
      replyTo: this.session,
    })
  }

  /** Posts what a script returned, which may be nothing, and gives the outcome as the ledger has it. */
  async post(content: Element[]): Promise<Pick<TurnRecord, 'delivery' | 'error'>> {
    if (content.length === 0) return { delivery: 'silent' }
    const sent = await this.say(content)
    return sent.delivered ? { delivery: 'delivered' } : { delivery: 'failed', error: sent.error }
  }

  /** What each of the ledger's records says of where and for whom. */
  heading(): Pick<TurnRecord, 'at' | 'agent' | 'channel' | 'binding' | 'caller'> {
    const { agent, channel, binding, caller } = this.options
    return { at: this.startedAt, agent: agent.name, channel, binding, caller }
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
}
