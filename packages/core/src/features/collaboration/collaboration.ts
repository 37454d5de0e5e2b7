import { head } from '@agentdir/kit'
import { type Context, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import { type Caller, channelKey, storageKey } from '../../kernel/koishi/channel'
import type { DocumentChanged } from '../documents/types'
import type { Turn } from '../../kernel/turn/turn'
import { Listener } from './listener'
import { AS_DATA, hasNews } from './news'
import { RequestStore } from './requests'

const MAX_TEXT_CHARS = 4000
const MAX_NAME_CHARS = 100
const MAX_IMAGES = 8
const UPDATES_PER_MINUTE = 3
const MAX_CHANNELS = 10_000

/** What a message to the agent holds. */
export interface Asked {
  text: string
  /** Gives their addresses. Only called for a message that becomes a request. */
  images?(): Promise<string[]>
}

/** Brings what people do to the turns of agents with `collaboration {}`. */
export class Collaboration {
  readonly requests: RequestStore
  private readonly listeners = new Map<Turn, Listener>()
  /** When updates were posted since the latest request, by place. */
  private readonly updates = new LRUCache<string, number[]>({ max: MAX_CHANNELS })

  constructor(
    ctx: Context,
    /** The agent has spoken through `postUpdate`. */
    readonly onUpdate: (turn: Turn) => void,
  ) {
    this.requests = new RequestStore(ctx)
    ctx.on('agentdir/document-changed', (change) => this.noteChange(change))
  }

  /** Follows a turn until it ends, if it is one that members' messages can join. */
  attend(turn: Turn): void {
    if (!turn.agent.collaboration || turn.options.origin !== 'message') return
    this.listeners.set(turn, new Listener(turn, this.requests))
    turn.signal.addEventListener('abort', () => this.listeners.delete(turn))
  }

  listenerOf(turn: Turn | undefined): Listener | undefined {
    return turn && this.listeners.get(turn)
  }

  /** Whether a turn is doing nothing but wait for people. */
  isWaiting(turn: Turn | undefined): boolean {
    return this.listenerOf(turn)?.waiting.isAsleep ?? false
  }

  /**
   * Takes a message that the agent is to answer; `turn` is the one that it would start. With
   * `asked`, the message was addressed to the agent, and becomes a request.
   */
  async hear(turn: Turn, asked?: Asked): Promise<void> {
    const { agent, caller, session, place } = turn
    if (!agent.collaboration || !caller) return
    const requestId = asked && (await this.addRequest(turn, caller, asked))
    for (const listener of this.listenersIn(place)) listener.hear({ caller, session, requestId })
  }

  /** What a tool's result is to end with: nothing, or a line of JSON. */
  async newsFor(turn: Turn): Promise<string> {
    const listener = this.listenerOf(turn)
    try {
      const news = await listener?.takeNews()
      if (!news || !hasNews(news)) return ''
      return `\n${JSON.stringify({ ...news, cursor: listener?.cursor, note: AS_DATA })}`
    } catch (error) {
      // The call has had its effect, so its result must get through. The news keeps.
      turn.services.log.unexpected('cannot read the requests', error)
      return ''
    }
  }

  async withdraw(turn: Turn, ids: number[]): Promise<void> {
    await this.requests.close(turn, ids)
    for (const listener of this.listenersIn(turn.place)) listener.waiting.wake()
  }

  /** Refuses changes until the next request, and withdraws the requests of `ids`. */
  async finish(turn: Turn, ids: number[]): Promise<void> {
    await this.requests.finish(turn)
    await this.withdraw(turn, ids)
  }

  /** Has the turns that `matches` accepts end rather than wait. */
  release(matches: (turn: Turn) => boolean): void {
    for (const [turn, { waiting }] of this.listeners) if (matches(turn)) waiting.release()
  }

  /** Counts an update, unless there have been too many. */
  claimUpdate({ place, services }: Turn): boolean {
    const now = services.now()
    const recent = (this.updates.get(place) ?? []).filter((at) => now - at < Time.minute)
    if (recent.length >= UPDATES_PER_MINUTE) return false
    this.updates.set(place, [...recent, now])
    return true
  }

  private async addRequest(turn: Turn, caller: Caller, asked: Asked): Promise<number | undefined> {
    const added = await this.requests.add(turn, {
      memberId: caller.id,
      memberName: head(caller.name, MAX_NAME_CHARS),
      text: head(asked.text.trim(), MAX_TEXT_CHARS),
      images: ((await asked.images?.()) ?? []).slice(0, MAX_IMAGES),
    })
    if (typeof added === 'string') {
      await turn.say(turn.i18n(`collaboration.full.${added}`, turn.agent.collaboration))
      return undefined
    }
    this.updates.delete(turn.place)
    return added.id
  }

  private noteChange({ agent, channel, name, revision, action, by }: DocumentChanged): void {
    if (by.kind !== 'person') return
    for (const listener of this.listenersIn(storageKey(agent, channelKey(channel)))) {
      listener.noteChange({ document: name, revision, action, by: by.name })
    }
  }

  private listenersIn(place: string): Listener[] {
    return [...this.listeners].flatMap(([turn, listener]) => (turn.place === place ? listener : []))
  }
}
