import type { Context, Session } from 'koishi'
import type { Caller } from '../../kernel/koishi/channel'
import type { Log } from '../../kernel/koishi/log'
import { speakersOf } from '../../kernel/turn/speakers'
import type { Turn, TurnListener } from '../../kernel/turn/turn'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { AS_DATA, type Change, hasNews, type News, showExcerpt, unlessEmpty } from './news'
import type { MemberRequest, RequestStore } from './requests'
import { Waiting } from './waiting'

/** A message that the agent is to answer, which came while the turn ran. */
export interface Arrival {
  caller: Caller
  session?: Session
  /** Absent when the message became no request. */
  requestId?: number
}

/**
 * Follows what people do during one turn of the model: what the model has yet to be told of it,
 * and for whom the turn is working.
 */
export class Listener implements TurnListener {
  readonly waiting: Waiting
  /** The id of the latest request that the model was given. */
  cursor = 0
  /** As the model was last told. */
  isFinished = false

  /** The open requests that the model was given, by id. */
  private readonly known = new Map<number, MemberRequest>()
  /** The latest for each document. */
  private readonly changes = new Map<string, Change>()
  /** Those that the turn has not yet passed to. */
  private readonly arrivals = new Set<Arrival>()
  /** Those that no step of the model has had before it. */
  private readonly unread = new Set<Arrival>()
  private hasUnreadNews = false
  private successor?: Arrival
  private opening?: Promise<void>
  /** The latest list of open requests that the model was shown. */
  private list?: { ids: number[]; note: string }
  /** Some hosts run a step's calls at once, and each piece of news is for one of them. */
  private readonly lock = new KeyedLock()

  constructor(
    ctx: Context,
    private readonly turn: Turn,
    private readonly requests: RequestStore,
    private readonly log: Log,
  ) {
    this.waiting = new Waiting(turn, () => ctx.emit('agentdir/waiting', turn.channel))
  }

  get isWaiting(): boolean {
    return this.waiting.isAsleep
  }

  get isOver(): boolean {
    return this.waiting.isOver
  }

  /** Whether the model would learn something from a further step. */
  get hasUnread(): boolean {
    return this.hasUnreadNews || this.unread.size > 0
  }

  release(): void {
    this.waiting.release()
  }

  hear(arrival: Arrival): void {
    if (arrival.session && arrival.session === this.turn.session) return
    this.arrivals.add(arrival)
    this.unread.add(arrival)
    this.waiting.wakeForMessage()
  }

  noteChange(change: Change): void {
    this.changes.set(change.document, change)
    this.waiting.wake()
  }

  /**
   * To be awaited before each step of the model. Gives the latest list of open requests. Earlier
   * ones stay where they are, so that providers can cache them.
   */
  async beforeStep(): Promise<string | undefined> {
    await (this.opening ??= this.open())
    if (this.list?.ids.some((id) => !this.known.has(id))) this.relist()
    // Not sooner: calls that the model made for one member must not run as the next.
    if (this.successor) this.passTo(this.successor)
    else if (this.isCallerServed() || this.turn.toolBudget.isSpent) this.passOn()
    this.hasUnreadNews = false
    for (const arrival of this.unread) {
      if ((arrival.requestId ?? 0) <= this.cursor) this.unread.delete(arrival)
    }
    return this.list?.note
  }

  /** Each piece is given once. Requests are read from the database, which other processes share. */
  takeNews(): Promise<News> {
    return this.lock.run('news', async () => {
      const announced = [...this.unread]
      const open = await this.requests.open(this.turn)
      const isFinished = await this.requests.isFinished(this.turn)
      const fresh = open.filter(({ id }) => id > this.cursor)
      const gone = [...this.known.keys()].filter((id) => !open.some((other) => other.id === id))
      const news: News = {
        newRequests: unlessEmpty(fresh.map(showExcerpt)),
        withdrawn: unlessEmpty(gone),
        changes: unlessEmpty([...this.changes.values()]),
        finished: (isFinished && !this.isFinished) || undefined,
      }
      for (const id of gone) this.known.delete(id)
      for (const request of fresh) this.learn(request)
      this.forgetClosed(announced)
      this.changes.clear()
      this.isFinished = isFinished
      this.hasUnreadNews ||= hasNews(news)
      return news
    })
  }

  /** Nothing, or a line of JSON. */
  async newsText(): Promise<string> {
    if (this.turn.signal.aborted) return ''
    try {
      const news = await this.takeNews()
      if (!hasNews(news)) return ''
      return `\n${JSON.stringify({ ...news, cursor: this.cursor, note: AS_DATA })}`
    } catch (error) {
      // The call has had its effect, so its result must get through. The news keeps.
      this.log.unexpected('cannot read the requests', error)
      return ''
    }
  }

  /** The open requests that the model was given already, after a cursor. */
  knownAfter(cursor: number): MemberRequest[] {
    return [...this.known.values()].filter(({ id }) => id > cursor)
  }

  noteCompleted(ids: number[]): void {
    for (const id of ids) this.known.delete(id)
    this.forgetClosed([...this.unread].filter(({ requestId = 0 }) => ids.includes(requestId)))
  }

  /** Between steps, gives the turn to the oldest open request that came during it, if there is one. */
  passOn(): boolean {
    const next = [...this.arrivals].find((arrival) => this.isOpen(arrival))
    if (next) this.passTo(next)
    return next !== undefined
  }

  /** What follows a wait is for whoever ended it with a message. */
  noteWaitEnded(): void {
    const [first] = this.unread
    this.successor = first ?? this.successor
  }

  private async open(): Promise<void> {
    const { newRequests: openRequests, finished } = await this.takeNews()
    if (!openRequests && !finished) return
    const heading = `the requests as they stood when this turn began. ${AS_DATA}`
    this.show(heading, { openRequests, finished })
  }

  /** Only ids, since the model has the texts, and would pay for them again at each completion. */
  private relist(): void {
    const openRequests = [...this.known.keys()].map((id) => ({ id }))
    this.show('this list replaces the earlier ones. Requests not in it are closed.', {
      openRequests,
    })
  }

  private show(heading: string, fields: object): void {
    const json = JSON.stringify({ ...fields, cursor: this.cursor })
    this.list = { ids: [...this.known.keys()], note: `[From the system: ${heading}]\n${json}` }
  }

  private isOpen(arrival: Arrival): boolean {
    const { requestId } = arrival
    return requestId !== undefined && (this.known.has(requestId) || this.unread.has(arrival))
  }

  /** What the caller asked during the turn does not count: it waits in line like anyone's. */
  private isCallerServed(): boolean {
    const inLine = [...this.arrivals].map(({ requestId }) => requestId)
    return [...this.known.values()].every(
      ({ id, memberId }) => memberId !== this.turn.caller?.id || inLine.includes(id),
    )
  }

  /** Its author now has a say in the turn, and so limits the turn's rights. */
  private learn(request: MemberRequest): void {
    this.known.set(request.id, request)
    this.cursor = request.id
    this.turn.join(this.authorOf(request))
  }

  /** A request may have been withdrawn or completed before it came as news. */
  private forgetClosed(arrivals: Arrival[]): void {
    for (const arrival of arrivals) {
      if (arrival.requestId && !this.known.has(arrival.requestId)) this.unread.delete(arrival)
    }
  }

  /** Rights come with a message. Someone who has not spoken in this turn is lent none. */
  private authorOf({ memberId: id, memberName: name }: MemberRequest): Caller {
    const present = [...speakersOf(this.turn), ...[...this.arrivals].map(({ caller }) => caller)]
    return present.find((caller) => caller.id === id) ?? { id, name, isAdmin: false, authority: 0 }
  }

  /** From here on the turn is as one that this message had started. */
  private passTo(arrival: Arrival): void {
    const authors = [...this.known.values()].map((request) => this.authorOf(request))
    const speaking = [...this.unread].map(({ caller }) => caller)
    this.turn.handOver(arrival, [...speaking, ...authors])
    this.waiting.renew()
    this.arrivals.delete(arrival)
    this.successor = undefined
  }
}
