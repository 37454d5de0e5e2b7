import { setImmediate } from 'node:timers/promises'
import type { AgentRuntime, ChannelResources, TurnResult, YesImBot } from '@agentdir/host-api'
import type { Session } from 'koishi'
import type { Hold } from '../kernel/bindings/holds'
import type { Kernel } from '../kernel/kernel'
import type { Caller, Channel } from '../kernel/koishi/channel'
import { canBeTold, cutOff, type IncomingMessages } from '../kernel/koishi/incoming'
import { isByAdmin } from '../kernel/ledger/records'
import type { Briefing } from '../kernel/reply/briefing'
import type { Cause, Turn, TurnListener } from '../kernel/turn/turn'
import { HostPrompt } from './host-prompt'
import { type EndedTurn, HostTurn, type Joiner } from './host-turn'
import type { ModelSwitch } from './model'
import { chargeFor } from './output'
import { PacedReplies } from './paced-reply'

/** What an input would start a turn for. */
export interface TurnStart {
  cause: Cause
  deciding?: Promise<void>
  /** Others whose messages it is to answer. More may come until it begins. */
  joiners?: Joiner[]
  onStart?(running: HostTurn): void
}

export const EVENT: TurnStart = { cause: { origin: 'event' } }

/** A channel as the host runs it, in a runtime that we have joined. It gives each of the host's turns a `Turn`. */
export class HostChannel {
  /** Set when the host initialises the plugin. */
  runtime?: AgentRuntime
  /** Whether the host reads prompt and tools only once. */
  frozen = false
  /** Whether the host sends the model's text, rather than wait for its reply tool. */
  sendsText = true
  /** Unknown until a message has come: whether the host asks our Will. */
  hasOurWill?: boolean
  /** Whether the host set the channel up without a message, and did not choose our Will for it. */
  lostWill = false
  /** Set when the host is disposed, which then takes no more input, whatever our Will says. */
  hostHasGone = false
  latest = EVENT
  running?: HostTurn
  /** The turn before, since some hosts report a failed send only after it. */
  previous?: EndedTurn
  /** The turn that has been asked for on behalf of late messages, until the next one begins. */
  followUp?: TurnStart & { joiners: Joiner[] }
  /** The message that a posted turn answers, while that turn may send. YesImBot knows of none. */
  answering?: Session
  readonly prompt = new HostPrompt()
  readonly replies = new PacedReplies()

  /** Set from when a burst has asked for a turn until one begins. */
  private booking?: { kept: Promise<void>; keep(): void }
  private readonly served = new WeakSet<Cause>()
  private readonly queued = new Map<string, TurnStart & { joiners: Joiner[] }>()

  constructor(
    private readonly link: { kernel?: Kernel; incoming: IncomingMessages },
    readonly channel: Channel,
    readonly resources: ChannelResources,
    readonly model: ModelSwitch,
    readonly features: YesImBot['features'] = {},
    /** Whose history the runtime has open. Absent where a rebind does not rebuild the runtime. */
    readonly agent?: string,
  ) {}

  /** That of the running turn; between turns, the present one, if the plugin is loaded. */
  get kernel(): Kernel | undefined {
    return this.running ? this.running.kernel : this.link.kernel
  }

  /** By the present kernel, which a turn that has outlived a reload does not have. */
  get hold(): Hold | undefined {
    return this.link.kernel?.holds.on(this.channel)
  }

  get standsInForWill(): boolean {
    return this.lostWill && this.frozen && !this.hasOurWill
  }

  get hasOtherWill(): boolean {
    return this.hasOurWill === false && !this.standsInForWill
  }

  /** Only while a turn of an agent with `collaboration {}` runs. */
  get listener(): TurnListener | undefined {
    return this.running?.turn?.listener
  }

  get isWaiting(): boolean {
    return this.listener?.isWaiting ?? false
  }

  /** Whether the turn has waited long enough. After a yes, the host must be made to end it. */
  closeIfIdle(): boolean {
    const { running, listener } = this
    if (running && listener?.isOver) running.isClosing = true
    return running?.isClosing ?? false
  }

  /** Whether the host sends the model's text in its own time, with no way to stop it. */
  get pacesReplies(): boolean {
    return this.sendsText && !this.runtime?.interrupt
  }

  get hasImageInput(): boolean {
    return Boolean(this.resources.imageInput || this.resources.imageBudget)
  }

  /** Our host, the one without a persona, is given the session with the event. */
  noteAnswering(session: Session | undefined): void {
    this.answering = this.features?.noPersona ? undefined : session
  }

  endAnswering(session: Session | undefined): void {
    if (this.answering === session) this.answering = undefined
  }

  newTurn(cause: Cause): Turn | undefined {
    return this.link.kernel?.turns.create(this.channel, cause, this.agent)
  }

  /** Hosts announce an input and queue its turn in one task, so the latest input started this. */
  queue(turnId: string): void {
    if (this.running?.id === turnId || this.queued.has(turnId)) return
    this.queued.set(turnId, { joiners: [], ...this.latest })
    this.served.add(this.latest.cause)
    this.link.incoming.noteTaken(this.latest.cause.session)
    // An idle channel should not hold on to a session.
    this.latest = EVENT
  }

  /** Notes that the latest input, a message, is now part of a turn. */
  join(turnId: string, inputId: string): void {
    const { caller, session } = this.latest.cause
    if (!caller || this.hostHasGone) return
    this.link.incoming.noteTaken(session)
    if (this.running?.id === turnId) return this.running.join({ caller, session }, inputId)
    const waiting = this.queued.get(turnId)
    waiting?.joiners.push({ caller, session })
    if (waiting) this.served.add(this.latest.cause)
  }

  /** Whether the host has queued a turn for this, or joined it to one that had not begun. */
  hasTurnFor(cause: Cause): boolean {
    return this.served.has(cause)
  }

  /** The host's turn of this id, opened on first sight. */
  enter(turnId: string): HostTurn {
    if (this.running?.id === turnId) return this.running
    this.queue(turnId)
    this.leave({ status: 'aborted' })
    const { cause, joiners, deciding, onStart } = this.queued.get(turnId) ?? {
      ...EVENT,
      joiners: [],
    }
    this.queued.delete(turnId)
    this.followUp = undefined
    this.endBooking()

    const { kernel } = this.link
    const turn = this.newTurn(cause)
    if (turn) {
      kernel?.turns.begin(turn)
      for (const { caller, session } of joiners) turn.join(caller, session)
      turn.signal.addEventListener('abort', () => this.interruptIfAsked(turn))
    }
    this.model.choose(this.runtime, turn?.agent.model)
    this.running = new HostTurn(turnId, turn, cause, kernel, deciding)
    this.running.asked.push(...joiners.map(({ session }) => session))
    onStart?.(this.running)
    return this.running
  }

  /** Resolves once no turn is running that this member's message must not join. */
  async untilOpenTo(member: Caller | undefined): Promise<void> {
    while (this.running?.isClosedToMembers || this.running?.turn?.shutsOut(member?.id)) {
      await this.running.ended
      // Until the host has finished too, a message would join the turn that is over.
      await setImmediate()
    }
  }

  /**
   * Calls `ask`, which is to get a turn from the host, once no other runs or is about to. YesImBot
   * stores an event at once, so the turn before would read it and leave its own reply behind it.
   * A turn that listens for people does not end, and is not waited for.
   */
  async whenFree<T>(ask: () => Promise<T>): Promise<T> {
    while (this.booking || (this.running && (!this.listener || this.running.isClosedToMembers))) {
      await (this.booking?.kept ?? this.running?.ended)
      await setImmediate()
    }
    if (this.running) return ask()
    let keep = (): void => undefined
    const booking = { kept: new Promise<void>((resolve) => (keep = resolve)), keep }
    this.booking = booking
    return ask().finally(() => this.booking === booking && this.endBooking())
  }

  /** The running turn; between turns, one for this use alone. */
  current(): Turn | undefined {
    return this.running ? this.running.turn : this.newTurn(EVENT.cause)
  }

  /** Nothing while no agent serves the channel. */
  briefing(): Briefing | undefined {
    const turn = this.current()
    return turn && this.kernel?.steps.briefingOf(turn)
  }

  leave(result: Pick<TurnResult, 'status' | 'error'>): void {
    const { running } = this
    if (!running) return
    // To a host, the way in which we end an idle turn may look like a failure.
    const { status, error }: typeof result = running.isClosing ? { status: 'done' } : result
    this.running = undefined
    this.previous = running.afterEnd()
    const ending = { outcome: status, error: error?.message, delivery: running.delivery }
    const { turn, unanswered, reportsSpend, kernel } = running
    if (turn && kernel) {
      // A provider charges for a request that was cut off, and stopping must not make talk free.
      if (unanswered && !reportsSpend && status === 'aborted') chargeFor(kernel, turn, unanswered)
      kernel.turns.finish(turn, ending)
    }
    running.end({ ...ending, outcome: turn?.stopReason ?? status })
    if (status === 'aborted') this.tellIfCutOff(running)
  }

  private endBooking(): void {
    this.booking?.keep()
    this.booking = undefined
  }

  /** An agent that collaborates keeps its requests through a reload, so nobody need ask again. */
  private tellIfCutOff({ turn, asked }: HostTurn): void {
    if (turn?.listener || turn?.stopReason || this.hold) return
    const last = asked.findLast((session) => session && canBeTold(session))
    if (!last || !this.link.incoming.metReload(last)) return
    const notice = cutOff(last)
    turn?.notePost(notice)
    // Koishi logs a failure to send, and does not reject.
    void last.send(notice)
  }

  /** Other stops wait for the next step, since G3's `interrupt` also drops the queued turns. */
  private interruptIfAsked({ stopReason, recalled }: Turn): void {
    const reason = recalled ? 'the message was recalled' : 'stopped by an admin'
    if (isByAdmin(stopReason)) void this.runtime?.interrupt?.(new Error(reason))
  }
}
