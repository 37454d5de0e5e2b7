import type { Context } from 'koishi'
import { LRUCache } from 'lru-cache'
import type { KnownChannels } from '../../kernel/bindings/known'
import { type Channel, placeOf, storageKey } from '../../kernel/koishi/channel'
import type { StateStore } from '../state'
import { type NoteStore, rowOf } from './store'

const MEMBER_KEY = 'member:'
const MAX_PLACES = 5000

/**
 * Moves the notes of 0.1 into their table. They were lists of texts among the scripts' state, under
 * a hash of agent and channel, so they can be found only by naming the channel.
 */
export class OldNotes {
  private readonly done = new LRUCache<string, Promise<void>>({ max: MAX_PLACES })

  constructor(
    private readonly ctx: Context,
    private readonly parts: { state: StateStore; store: NoteStore; known: KnownChannels },
  ) {}

  adoptIn(agent: string, channel: Channel): Promise<void> {
    return this.once(oldPlaceOf(agent, channel), () => this.move(agent, channel))
  }

  /** For each turn, which cannot afford to look through all state. */
  adoptAllOnce(): Promise<void> {
    return this.once('all', () => this.adoptAll())
  }

  /** Those of every channel that the bot can name, or only where a member has some. */
  async adoptAll(memberId?: string): Promise<void> {
    const { state, known } = this.parts
    const key = memberId ? MEMBER_KEY + memberId : { $regex: `^(channel$|${MEMBER_KEY})` }
    const found = await state.keysWhere({ member: '', key })
    if (found.length === 0) return

    const places = new Set(found.map(({ place }) => place))
    const members = new Set(found.map((it) => memberIn(it.key)))
    const channels = [
      ...(await known.all()).map(({ channel }) => channel),
      ...[...members].flatMap((id) => directChatsWith(this.ctx, id)),
    ]
    for (const agent of new Set(found.map((it) => it.agent))) {
      for (const channel of channels) {
        if (places.has(oldPlaceOf(agent, channel))) await this.adoptIn(agent, channel)
      }
    }
  }

  private once(key: string, work: () => Promise<void>): Promise<void> {
    const working =
      this.done.get(key) ??
      work().catch((error) => {
        this.done.delete(key)
        throw error
      })
    this.done.set(key, working)
    return working
  }

  /** A list goes only once its notes are stored, so a move that broke off can be done again. */
  private async move(agent: string, channel: Channel): Promise<void> {
    const { state, store } = this.parts
    const space = { agent, place: oldPlaceOf(agent, channel), member: '' }
    const undated = { agent, channel, memberName: '', at: 0, important: false }
    for (const [key, texts] of Object.entries(await state.list(space, ''))) {
      const about = { ...undated, memberId: memberIn(key) }
      await store.put(
        (texts as string[]).map((text, position) => rowOf({ ...about, text, position })),
      )
      await state.delete(space, key)
    }
  }
}

/** What a member's direct chats are called on the platforms that name them after the member. */
export function directChatsWith({ bots }: Context, userId: string): Channel[] {
  return bots.flatMap(({ platform, selfId }) =>
    [`private:${userId}`, userId].map((channelId) => {
      return { platform: platform ?? '', selfId, channelId, userId, direct: true }
    }),
  )
}

function oldPlaceOf(agent: string, channel: Channel): string {
  return storageKey(placeOf(agent, channel), 'memory')
}

function memberIn(key: string): string {
  return key.startsWith(MEMBER_KEY) ? key.slice(MEMBER_KEY.length) : ''
}
