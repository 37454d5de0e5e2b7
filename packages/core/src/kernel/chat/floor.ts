import { once } from 'node:events'
import { type Session, Time } from 'koishi'
import type { Holds } from '../bindings/holds'
import { isFromBot } from '../koishi/bots'
import { type Channel, channelKey } from '../koishi/channel'
import { canBeTold } from '../koishi/incoming'
import type { Members } from '../koishi/members'
import { WAITED_TOO_LONG } from '../ledger/records'
import type { Bursts } from '../reply/bursts'
import type { Decider } from '../reply/decider'
import type { Recorder } from '../turn/recorder'
import type { Turn } from '../turn/turn'
import type { Turns } from '../turn/turns'
import type { Heard } from '../will/policy'
import { type Recalls, typedText } from './recalls'

/** Another plugin may sit on a message. After this long, only a running turn holds up the line. */
const PATIENCE_MS = 30 * Time.second
/** Official QQ takes a reply for five minutes, and by then a group's talk has moved on. */
const LONGEST_WAIT_MS = 4 * Time.minute

/** One member's place in a channel's line. */
interface Place {
  memberId: string
  /** Their messages that Koishi has not finished with. */
  messages: Set<Session>
  isWaiting: boolean
  /** True when it is their turn, or false when they have waited too long. */
  called: Promise<boolean>
  call(isTheirTurn: boolean): void
  timer?: NodeJS.Timeout
}

/** Runs `handle` once it is the member's turn, and not at all if that does not come in time. */
type Ticket = <T>(handle: () => Promise<T>) => Promise<T | undefined>

interface Parts {
  decider: Decider
  bursts: Bursts
  turns: Turns
  members: Members
  holds: Holds
  recalls: Recalls
  recorder: Recorder
}

/**
 * Gives the members of a group the agent's ear one at a time, so that a turn has one member's name,
 * rights and budget. A message waits before a host stores it, since a running turn reads all that is
 * stored, and would carry out one member's words as another.
 */
export class Floor {
  /** By channel. The first place has the floor, or gets it when the running turn ends. */
  private readonly lines = new Map<string, Place[]>()

  constructor(private readonly parts: Parts) {}

  /** Nothing for a message that need not stand in line. */
  ticketFor(session: Session, channel: Channel): Ticket | undefined {
    const { decider, turns } = this.parts
    const turn = channel.direct ? undefined : turns.create(channel, { origin: 'message' })
    // There, members join a turn on purpose, and it passes from one to the next.
    if (!turn || turn.agent.collaboration) return undefined
    const key = channelKey(channel)
    const line = this.lines.get(key) ?? []
    const served = this.servedIn(key)
    const heard = heardOf(session, served !== undefined)

    let place = line.findLast(({ memberId }) => memberId === heard.senderId)
    // Whatever a waiting member adds stays behind their question.
    if (!place?.isWaiting) {
      if (!decider.wouldAnswer(turn, heard)) return undefined
      const isServed = served === heard.senderId
      if (isServed && !place) return undefined
      if (!isServed && line.length > 1) place = undefined
    }
    const own = place ?? this.lineUp(channel, heard.senderId)
    own.messages.add(session)
    if (own.isWaiting) this.showWaiting(session, channel, own)
    return async (handle) => {
      if (!(await own.called)) return undefined
      return handle().finally(() => {
        own.messages.delete(session)
        if (own.messages.size === 0) this.leave(key, own)
      })
    }
  }

  /** The messages that wait for another member's turn to end. */
  waitingIn(channel: Channel): Session[] {
    const line = this.lines.get(channelKey(channel)) ?? []
    return line.flatMap(({ isWaiting, messages }) => (isWaiting ? [...messages] : []))
  }

  private showWaiting(session: Session, channel: Channel, { called }: Place): void {
    const { turns, members, recorder } = this.parts
    const caller = members.callerOf(session)
    const turn = turns.create(channel, { origin: 'message', caller, session })
    if (turn) recorder.wait(turn)
    void called.then(() => recorder.endWait(session))
  }

  private lineUp(channel: Channel, memberId: string): Place {
    const key = channelKey(channel)
    let call: Place['call'] = () => undefined
    const called = new Promise<boolean>((resolve) => (call = resolve))
    const place: Place = { memberId, messages: new Set(), isWaiting: true, called, call }
    place.timer = setTimeout(() => this.turnAway(channel, place), LONGEST_WAIT_MS).unref()
    const line = this.lines.get(key) ?? []
    this.lines.set(key, [...line, place])
    if (line.length === 0) void this.callUp(key, place)
    return place
  }

  private async callUp(key: string, place: Place): Promise<void> {
    for (let over; (over = this.endOfOthers(key, place.memberId));) await over
    if (!place.isWaiting) return
    place.isWaiting = false
    clearTimeout(place.timer)
    place.timer = setTimeout(() => this.leave(key, place), PATIENCE_MS).unref()
    place.call(true)
  }

  /** Only the ledger keeps their messages. In the history, another's turn would take them up. */
  private turnAway(channel: Channel, place: Place): void {
    if (!place.isWaiting) return
    place.isWaiting = false
    place.call(false)
    this.leave(channelKey(channel), place)

    const { turns, members, holds, recalls } = this.parts
    const [session, ...later] = place.messages
    if (!session) return
    const caller = members.callerOf(session)
    const turn = turns.create(channel, { origin: 'message', caller, session, later })
    if (!turn) return
    turn.stopReason = holds.on(channel)?.kind
    recalls.stopIfUnasked(turn)
    const isTold = !turn.stopReason && canBeTold(session)
    const notice = isTold ? turn.i18n('waited-too-long', { name: caller.name }) : []
    turns.forgo(turn, { error: WAITED_TOO_LONG }, notice)
    if (isTold) void session.send(notice)
  }

  /** Nothing unless the agent is answering another member, or waiting for one to finish writing. */
  private endOfOthers(key: string, memberId: string): Promise<unknown> | undefined {
    const { turns, bursts } = this.parts
    const isInTheWay = (turn: Turn): boolean => isLiveIn(key, turn) && turn.shutsOut(memberId)
    const running = turns.list().find(isInTheWay)
    return running ? once(running.signal, 'abort') : bursts.overWhere(isInTheWay)
  }

  private servedIn(key: string): string | undefined {
    const isTalk = (turn: Turn): boolean => isLiveIn(key, turn) && turn.options.origin === 'message'
    return this.parts.turns.list().find(isTalk)?.caller?.id
  }

  private leave(key: string, place: Place): void {
    clearTimeout(place.timer)
    const line = this.lines.get(key) ?? []
    const rest = line.filter((other) => other !== place)
    if (!rest[0]) return void this.lines.delete(key)
    this.lines.set(key, rest)
    if (line[0] === place) void this.callUp(key, rest[0])
  }
}

function isLiveIn(key: string, { channel, signal }: Turn): boolean {
  return channelKey(channel) === key && !signal.aborted
}

function heardOf(session: Session, busy: boolean): Heard {
  const { message, user, selfId } = session.event
  const elements = message?.elements ?? []
  const quote = message?.quote
  return {
    id: message?.id ?? '',
    senderId: user?.id ?? '',
    senderIsBot: isFromBot(session),
    text: typedText(elements),
    direct: false,
    mentionsBot: elements.some(({ type, attrs }) => type === 'at' && attrs.id === selfId),
    // Where the platform does not say whose message is quoted, it may be the bot's.
    quotesBot: Boolean(quote) && (quote?.user?.id ?? selfId) === selfId,
    busy,
  }
}
