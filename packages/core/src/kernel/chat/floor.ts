import { once } from 'node:events'
import { type Session, Time } from 'koishi'
import { isFromBot } from '../koishi/bots'
import { type Channel, channelKey } from '../koishi/channel'
import type { Bursts } from '../reply/bursts'
import type { Decider } from '../reply/decider'
import type { Turn } from '../turn/turn'
import type { Turns } from '../turn/turns'
import type { Heard } from '../will/policy'
import { typedText } from './recalls'

/** Another plugin may sit on a message. After this long, only a running turn holds up the line. */
const PATIENCE_MS = 30 * Time.second

/** One member's place in a channel's line. */
interface Place {
  memberId: string
  /** Their messages that Koishi has not finished with. */
  messages: Set<Session>
  isWaiting: boolean
  /** Resolves when it is their turn. */
  called: Promise<void>
  call(): void
  timer?: NodeJS.Timeout
}

/** Runs `handle` once it is the member's turn. */
type Ticket = <T>(handle: () => Promise<T>) => Promise<T>

/**
 * Gives the members of a group the agent's ear one at a time, so that a turn has one member's name,
 * rights and budget. A message waits before a host stores it, since a running turn reads all that is
 * stored, and would carry out one member's words as another.
 */
export class Floor {
  /** By channel. The first place has the floor, or gets it when the running turn ends. */
  private readonly lines = new Map<string, Place[]>()

  constructor(private readonly parts: { decider: Decider; bursts: Bursts; turns: Turns }) {}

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
    const own = place ?? this.lineUp(key, heard.senderId)
    own.messages.add(session)
    return async (handle) => {
      await own.called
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

  private lineUp(key: string, memberId: string): Place {
    let call = (): void => undefined
    const called = new Promise<void>((resolve) => (call = resolve))
    const place: Place = { memberId, messages: new Set(), isWaiting: true, called, call }
    const line = this.lines.get(key) ?? []
    this.lines.set(key, [...line, place])
    if (line.length === 0) void this.callUp(key, place)
    return place
  }

  private async callUp(key: string, place: Place): Promise<void> {
    for (let over; (over = this.endOfOthers(key, place.memberId));) await over
    place.isWaiting = false
    place.timer = setTimeout(() => this.leave(key, place), PATIENCE_MS).unref()
    place.call()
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
    const [first, ...rest] = this.lines.get(key) ?? []
    if (first !== place) return
    if (!rest[0]) return void this.lines.delete(key)
    this.lines.set(key, rest)
    void this.callUp(key, rest[0])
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
