import { setImmediate } from 'node:timers/promises'
import type { Context, Element } from 'koishi'
import type { Bindings } from '../bindings/bindings'
import type { Holds } from '../bindings/holds'
import type { Clock } from '../jobs/clock'
import { type Caller, type Channel, channelKey, storageKey } from '../koishi/channel'
import { canBeTold, cutOff } from '../koishi/incoming'
import { type DecisionRecord, REBOUND } from '../ledger/records'
import type { Ending } from '../turn/host'
import type { Recorder } from '../turn/recorder'
import type { Cause, Turn } from '../turn/turn'
import type { AddressedMessage, Turns } from '../turn/turns'
import { isUnaddressed } from '../will/policy'
import type { Decider } from './decider'

/** A message whose answer waits until its member has stopped writing. */
export interface HeldMessage {
  /** The one that it would have started. */
  turn: Turn
  decision: DecisionRecord
  images?: AddressedMessage['images']
  /** What the host has stored it as. */
  inputId?: string
}

/** A burst that is over, less what was recalled. */
export interface SettledBurst {
  cause: Cause & { caller: Caller }
  /** Oldest first. The first is that of `cause`. */
  messages: HeldMessage[]
}

/** Has the host run a turn for a burst. False if the host or the agent that had its messages has gone. */
type Answer = (burst: SettledBurst) => Promise<boolean>

interface Burst {
  messages: [HeldMessage, ...HeldMessage[]]
  until: number
  callOff?(): void
}

interface Parts {
  ctx: Context
  lifetime: AbortSignal
  bindings: Bindings
  clock: Clock
  decider: Decider
  holds: Holds
  recalls: { isRecalled(channel: Channel, messageId: string): boolean }
  recorder: Recorder
  turns: Turns
}

/**
 * Keeps the bursts that the reply policy is waiting out, one for each member in each channel. A
 * burst that gets no turn is recorded as a turn that ended before it began.
 */
export class Bursts {
  private readonly open = new Map<string, Burst>()
  /** By its first turn, each burst that is open or being answered. */
  private readonly unanswered = new Map<Turn, { burst: Burst; over: Promise<void>; end(): void }>()

  constructor(private readonly parts: Parts) {}

  /** When the first of them is over. */
  get nextEnd(): number | undefined {
    return [...this.open.values()].map(({ until }) => until).sort((a, b) => a - b)[0]
  }

  /** A turn for each, to stop it by. */
  get turns(): Turn[] {
    return [...this.open.values()].map(({ messages }) => messages[0].turn)
  }

  /** The members whom the agent is waiting for. */
  writersIn(channel: Channel): Caller[] {
    const here = this.turns.filter((turn) => channelKey(turn.channel) === channelKey(channel))
    return here.flatMap(({ caller }) => caller ?? [])
  }

  /** The messages of a turn's own member that are held, or on their way to a turn. */
  heldFor({ place, caller }: Turn): HeldMessage[] {
    const own = [...this.unanswered].filter(
      ([first]) => first.caller?.id === caller?.id && first.place === place,
    )
    return own.flatMap(([, { burst }]) => burst.messages)
  }

  /** Resolves once such a burst has been answered or dropped. Nothing if there is none. */
  overWhere(matches: (turn: Turn) => boolean): Promise<void> | undefined {
    return [...this.unanswered].find(([turn]) => matches(turn))?.[1].over
  }

  hold(message: HeldMessage, until: number, answer: Answer): void {
    const { ctx, clock } = this.parts
    const { turn } = message
    const earlier = this.open.get(keyOf(message))
    const burst: Burst = earlier ?? { messages: [message], until }
    if (earlier) burst.messages.push(message)
    else this.follow(burst)
    this.open.set(keyOf(message), burst)
    this.parts.recorder.wait(turn)

    burst.callOff?.()
    burst.until = until
    const ms = Math.max(0, until - turn.now())
    burst.callOff = clock.after(ctx, 'bursts', ms, async () => {
      if (this.close(burst)) await this.settle(burst, answer).finally(() => this.forget(burst))
    })
  }

  /** Core is going. The records are written at once. */
  async abortAll(): Promise<void> {
    const bursts = [...this.open.values()].filter((burst) => this.close(burst))
    await Promise.all(bursts.map((burst) => this.abort(burst)))
  }

  private follow(burst: Burst): void {
    const [{ turn }] = burst.messages
    turn.signal.addEventListener('abort', () => this.close(burst) && this.drop(burst))
    let end = (): void => undefined
    const over = new Promise<void>((resolve) => (end = resolve))
    this.unanswered.set(turn, { burst, over, end })
  }

  private forget({ messages }: Burst): void {
    for (const it of messages) this.parts.recorder.endWait(it.turn.session)
    const [{ turn }] = messages
    this.unanswered.get(turn)?.end()
    this.unanswered.delete(turn)
  }

  private async settle(burst: Burst, answer: Answer): Promise<void> {
    const { lifetime, bindings, holds, recalls, turns } = this.parts
    const [{ turn }] = burst.messages
    const messages = burst.messages.filter(
      (it) => !recalls.isRecalled(turn.channel, it.decision.message.id),
    )
    const { caller, session } = messages[0]?.turn ?? {}
    if (!caller) turn.recalled = true
    turn.stopReason = caller ? holds.on(turn.channel)?.kind : 'stopped'
    if (!caller || turn.stopReason) return this.drop(burst)

    const { id, reason } = groundOf(burst)
    for (const { turn, decision, images } of messages) {
      const { text, bare } = decision.message
      const isRequest = !isUnaddressed(reason) && !(bare && messages.length > 1)
      await turns.hear(turn, isRequest ? { text, images } : undefined)
    }
    const later = messages.slice(1).flatMap((it) => it.turn.session ?? [])
    const cause = { origin: 'message', caller, session, later, decision: { id, reason } } as const
    if (await answer({ cause, messages })) return
    const serving = bindings.agentFor(turn.channel)?.name
    if (lifetime.aborted || serving === turn.agent.name) return this.abort(burst)
    // Where no agent is left, asking again would not help.
    await this.dropRebound(burst, serving !== undefined)
  }

  /** False if it was closed already. */
  private close(burst: Burst): boolean {
    const [first] = burst.messages
    if (this.open.get(keyOf(first)) !== burst) return false
    this.open.delete(keyOf(first))
    burst.callOff?.()
    this.parts.decider.noteSettled(first.turn, first.decision.message.senderId)
    return true
  }

  private drop(burst: Burst, why?: Pick<Ending, 'error' | 'cutOff'>, notice?: Element[]): void {
    const [{ turn }, ...rest] = burst.messages
    const { id, reason } = groundOf(burst)
    for (const { turn: later } of rest) turn.transcript.hear(later, later.startedAt)
    turn.options.decision = { id, reason }
    this.parts.turns.forgo(turn, why, notice)
    this.forget(burst)
  }

  /** The next agent cannot answer, since the messages are in the history of the one that has left. */
  private async dropRebound(burst: Burst, hasSuccessor: boolean): Promise<void> {
    const { turn } = burst.messages.at(-1) ?? burst.messages[0]
    const { session } = turn
    const isOwedNotice = hasSuccessor && !isUnaddressed(groundOf(burst).reason)
    const isTold = isOwedNotice && session && canBeTold(session)
    const notice = isTold ? turn.i18n('rebound') : []
    this.drop(burst, { error: REBOUND }, notice)
    if (isTold) await session.send(notice)
  }

  private async abort(burst: Burst): Promise<void> {
    this.drop(burst, { cutOff: true })
    if (isUnaddressed(groundOf(burst).reason)) return
    // The notice is one of the plugin's texts, which are back once it has been loaded again.
    await setImmediate()
    const { turn } = burst.messages.at(-1) ?? burst.messages[0]
    if (!turn.session) return
    const notice = cutOff(turn.session)
    turn.notePost(notice)
    await turn.session.send(notice)
  }
}

/** The decision that a burst is answered by: its first, unless a later message addressed the agent. */
function groundOf({ messages }: Burst): DecisionRecord {
  return (messages.findLast(({ decision }) => decision.reason !== 'burst') ?? messages[0]).decision
}

function keyOf({ turn, decision }: HeldMessage): string {
  return storageKey(turn.place, decision.message.senderId)
}
