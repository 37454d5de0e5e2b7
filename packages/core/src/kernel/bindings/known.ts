import type { Context, Universal } from 'koishi'
import { LRUCache } from 'lru-cache'
import { type Channel, channelKey } from '../koishi/channel'
import type { Threads } from '../koishi/threads'
import { type KnownChannel, Rosters } from './rosters'
import type { Visits } from './visits'

const MAX_SEEN = 4000

/** Gathers channels from the database, the bots' own lists and recent messages. */
export class KnownChannels {
  readonly rosters: Rosters
  /** Koishi's table has neither names nor direct chats. */
  private readonly seen = new LRUCache<string, KnownChannel>({ max: MAX_SEEN })

  constructor(
    private readonly ctx: Context,
    private readonly parts: { now(): number; visits: Visits; threads: Threads },
  ) {
    this.rosters = new Rosters(ctx, parts.now)
  }

  /** Notes that a message has come. */
  note(channel: Channel, event: Universal.Event): void {
    if (!channel.channelId) return
    const key = channelKey(channel)
    const isNew = !this.seen.has(key)
    this.seen.set(key, {
      channel,
      name: channel.direct ? event.user?.name : event.channel?.name,
      guildName: event.guild?.name,
      seenAt: this.parts.now(),
    })
    if (isNew) this.ctx.emit('agentdir/changed', 'channels')
  }

  /** It waits for no bot, but has those asked whose lists are old. */
  async all(): Promise<KnownChannel[]> {
    const { visits, threads } = this.parts
    this.rosters.refresh()
    const [visited, stored] = await Promise.all([visits.all(), this.stored()])
    const sources: KnownChannel[] = [
      ...visited.map(({ channel }) => ({ channel })),
      ...this.rosters.channels(),
      ...this.seen.values(),
      // Last, since of several bots in a group the one that Koishi assigns it to serves it.
      ...stored,
    ]

    const known = new Map<string, KnownChannel>()
    for (const source of sources) {
      const key = channelKey(source.channel)
      known.set(key, merge(known.get(key), source))
    }
    return [...known.values()].map((it) => ({ ...it, channel: threads.withParent(it.channel) }))
  }

  private async stored(): Promise<KnownChannel[]> {
    const { database } = this.ctx
    const rows = await database.get('channel', {}, ['platform', 'id', 'assignee', 'guildId'])
    return rows.map(({ platform, id, assignee, guildId }) => ({
      channel: {
        platform,
        channelId: id,
        selfId: assignee ?? '',
        guildId: guildId || undefined,
        direct: false,
      },
    }))
  }
}

/** The later source wins, where it knows. */
function merge(earlier: KnownChannel | undefined, later: KnownChannel): KnownChannel {
  if (!earlier) return later
  return {
    channel: {
      ...earlier.channel,
      selfId: later.channel.selfId || earlier.channel.selfId,
      guildId: later.channel.guildId || earlier.channel.guildId,
    },
    name: later.name || earlier.name,
    guildName: later.guildName || earlier.guildName,
    seenAt: later.seenAt ?? earlier.seenAt,
  }
}
