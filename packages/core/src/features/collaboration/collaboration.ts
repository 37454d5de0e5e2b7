import { head, type Revision } from '@agentdir/kit'
import { type Context, type Element, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import { typedText } from '../../kernel/chat/recalls'
import type { Kernel } from '../../kernel/kernel'
import { type Caller, placeOf } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'
import type { AddressedMessage } from '../../kernel/turn/turns'
import { Refusal } from '../../kernel/util/tool-errors'
import { Listener } from './listener'
import { RequestStore } from './requests'

const MAX_TEXT_CHARS = 4000
const MAX_NAME_CHARS = 100
const MAX_IMAGES = 8
const UPDATES_PER_MINUTE = 3
/** Databases bound the length of a list in a query. */
const IDS_PER_QUERY = 500
const MAX_CHANNELS = 10_000

/** Brings what people do to the turns of agents with `collaboration {}`. */
export class Collaboration {
  readonly requests: RequestStore
  private readonly listeners = new Map<Turn, Listener>()
  /** When updates were posted since the latest request, by place. */
  private readonly updates = new LRUCache<string, number[]>({ max: MAX_CHANNELS })

  constructor(
    private readonly ctx: Context,
    private readonly parts: Pick<Kernel, 'log' | 'decider' | 'agents' | 'recalls' | 'host'>,
  ) {
    this.requests = new RequestStore(ctx)
    ctx.on('agentdir/document-changed', ({ agent, channel, name, revision, action, by }) => {
      if (by.kind !== 'person') return
      for (const listener of this.listenersIn(placeOf(parts.agents.ids.idOf(agent), channel))) {
        listener.noteChange({ document: name, revision, action, by: by.name })
      }
    })
  }

  /** Follows a turn until it ends, if it is one that members' messages can join. */
  attend(turn: Turn): void {
    if (!turn.agent.collaboration || turn.options.origin !== 'message') return
    const listener = new Listener(this.ctx, turn, this.requests, this.parts.log)
    turn.listener = listener
    this.listeners.set(turn, listener)
    turn.signal.addEventListener('abort', () => this.listeners.delete(turn))
  }

  get host(): Kernel['host'] {
    return this.parts.host
  }

  listenerOf(turn: Turn | undefined): Listener | undefined {
    return turn && this.listeners.get(turn)
  }

  /**
   * Takes a message that the agent is to answer; `turn` is the one that it would start. With
   * `asked`, the message was addressed to the agent, and becomes a request.
   */
  async hear(turn: Turn, asked?: AddressedMessage): Promise<void> {
    const { agent, caller, session, place } = turn
    if (!agent.collaboration || !caller) return
    const requestId = asked && (await this.addRequest(turn, caller, asked))
    for (const listener of this.listenersIn(place)) listener.hear({ caller, session, requestId })
  }

  async withdraw(turn: Turn, ids: number[]): Promise<void> {
    await this.requests.close(turn, ids)
    for (const listener of this.listenersIn(turn.place)) listener.waiting.wake()
  }

  /** Withdraws the requests whose messages were recalled, and rewords those that were edited. */
  async revise(revisions: Revision<Element>[]): Promise<void> {
    const agents = this.parts.agents.snapshots().filter(({ collaboration }) => collaboration)
    for (let start = 0; agents.length > 0 && start < revisions.length; start += IDS_PER_QUERY) {
      const some = revisions.slice(start, start + IDS_PER_QUERY)
      for (const request of await this.requests.madeBy(some.map(({ messageId }) => messageId))) {
        const revision = some.findLast(
          ({ messageId, place }) =>
            messageId === request.messageId &&
            agents.some(({ id }) => placeOf(id, place) === request.place),
        )
        if (!revision) continue
        const { elements } = revision
        await this.requests.revise(
          request,
          elements && head(typedText(elements).trim(), MAX_TEXT_CHARS),
        )
        for (const listener of this.listenersIn(request.place)) listener.waiting.wake()
      }
    }
  }

  /**
   * Withdraws the requests of `ids`, and gives the number of the others. If there are none, changes
   * are refused until the next request.
   */
  async finish(turn: Turn, ids: number[]): Promise<number> {
    const others = await this.requests.finishUnlessOthers(turn, ids)
    await this.withdraw(turn, ids)
    return others
  }

  /** Has the turns that `matches` accepts end rather than wait. */
  release(matches: (turn: Turn) => boolean): void {
    for (const [turn, { waiting }] of this.listeners) if (matches(turn)) waiting.release()
  }

  /** Counts an update, unless there have been too many. */
  claimUpdate(turn: Turn): boolean {
    const { place } = turn
    const now = turn.now()
    const recent = (this.updates.get(place) ?? []).filter((at) => now - at < Time.minute)
    if (recent.length >= UPDATES_PER_MINUTE) return false
    this.updates.set(place, [...recent, now])
    return true
  }

  /** The agent has spoken through `postUpdate`. */
  noteUpdate(turn: Turn): void {
    this.parts.decider.noteReply(turn)
  }

  /** To be awaited before the agent changes something. What people do by hand is not asked about. */
  async assertNotFinished(turn: Turn): Promise<void> {
    if (!turn.agent.collaboration || !(await this.requests.isFinished(turn))) return
    throw new Refusal(
      'a person has finished the collaboration. Change nothing until there is a new request.',
      'ended',
    )
  }

  private async addRequest(
    turn: Turn,
    caller: Caller,
    asked: AddressedMessage,
  ): Promise<number | undefined> {
    const messageId = turn.session?.event.message?.id
    const added = await this.requests.add(turn, {
      messageId,
      memberId: caller.id,
      memberName: head(caller.name, MAX_NAME_CHARS),
      text: head(asked.text.trim(), MAX_TEXT_CHARS),
      images: ((await asked.images?.()) ?? []).slice(0, MAX_IMAGES),
    })
    if (typeof added === 'string') {
      await turn.say(turn.i18n(`collaboration.full.${added}`, turn.agent.collaboration))
      return undefined
    }
    const overtaking = this.parts.recalls.revisions.of(turn.channel, messageId)
    if (overtaking) await this.revise([overtaking])
    this.updates.delete(turn.place)
    return added.id
  }

  private listenersIn(place: string): Listener[] {
    return [...this.listeners].flatMap(([turn, listener]) => (turn.place === place ? listener : []))
  }
}
