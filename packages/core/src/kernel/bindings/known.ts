import { messageOf, untilAborted } from '@agentdir/kit'
import { type Bot, type Context, Time, type Universal } from 'koishi'
import { LRUCache } from 'lru-cache'
import { ONLINE } from '../koishi/bots'
import { type Channel, channelKey, TEXT } from '../koishi/channel'
import type { Threads } from '../koishi/threads'
import type { Visits } from './visits'

const FRESH_MS = 5 * Time.minute
const RETRY_AFTER_MS = Time.minute
const PATIENCE_MS = Time.minute

const MAX_SEEN = 4000
const MAX_MEMBERS = 5000

/** A channel that Koishi knows of. */
export interface KnownChannel {
  channel: Channel
  /** For a direct chat, the name of the other side. */
  name?: string
  guildName?: string
  /** When its latest message came, if one has since the plugin started. */
  seenAt?: number
}

/** A bot whose list of channels is not complete: it is being asked, or it has a `problem`. */
export interface UnlistedBot {
  platform: string
  selfId: string
  problem?: string
}

interface Roster {
  channels: KnownChannel[]
  /** Infinite while the bot is being asked. */
  staleAt: number
  isComplete: boolean
  problem?: string
}

/** The channels that each bot says it is in. Bots are asked in the background: some take minutes. */
class Rosters {
  /** By `sid`, since Koishi hands out a new proxy of a bot each time. */
  private readonly rosters = new Map<string, Roster>()
  private readonly lifetime = new AbortController()

  constructor(
    private readonly ctx: Context,
    private readonly now: () => number,
  ) {
    ctx.on('dispose', () => this.lifetime.abort())
    // A bot that has come online can be asked now.
    ctx.on('login-updated', () => ctx.emit('agentdir/changed', 'channels'))
  }

  channels(): KnownChannel[] {
    return this.bots().flatMap((bot) => this.rosters.get(bot.sid)?.channels ?? [])
  }

  /** Asks the bots whose lists are old. The topic `channels` tells when one has answered. */
  refresh(): void {
    for (const bot of this.bots()) {
      const roster = this.rosters.get(bot.sid) ?? { channels: [], staleAt: 0, isComplete: false }
      if (bot.status !== ONLINE || roster.staleAt > this.now()) continue
      this.rosters.set(bot.sid, roster)
      void this.ask(bot, roster)
    }
  }

  unlisted(): UnlistedBot[] {
    return this.bots().flatMap(({ sid, platform = '', selfId }) => {
      const roster = this.rosters.get(sid)
      return roster && !roster.isComplete ? { platform, selfId, problem: roster.problem } : []
    })
  }

  /** Without the console's sandbox, which would ask a browser tab that may be long closed. */
  private bots(): Bot[] {
    const canList = (bot: Bot): boolean => 'getGuildList' in bot && 'getChannelList' in bot
    return this.ctx.bots.filter((bot) => canList(bot) && !bot.platform?.startsWith('sandbox:'))
  }

  private async ask(bot: Bot, roster: Roster): Promise<void> {
    const signal = AbortSignal.any([this.lifetime.signal, AbortSignal.timeout(PATIENCE_MS)])
    const found: KnownChannel[] = []
    roster.staleAt = Infinity
    roster.problem = undefined
    try {
      await untilAborted(signal, collect(bot, found, signal))
    } catch (error) {
      roster.problem = messageOf(error)
    }
    roster.isComplete = roster.problem === undefined
    roster.staleAt = this.now() + (roster.isComplete ? FRESH_MS : RETRY_AFTER_MS)
    if (roster.isComplete || found.length > roster.channels.length) roster.channels = [...found]
    if (!this.lifetime.signal.aborted) this.ctx.emit('agentdir/changed', 'channels')
  }
}

/** Adds to `found` as it goes, so that a failure keeps what came before it. */
async function collect(bot: Bot, found: KnownChannel[], signal: AbortSignal): Promise<void> {
  const { platform = '', selfId } = bot
  let guildsAreChannels = false
  for await (const guild of bot.getGuildIter()) {
    signal.throwIfAborted()
    const listed: Listed[] = guildsAreChannels ? [guild] : await textChannelsOf(bot, guild.id)
    // A QQ group is its own only channel. One such answer saves a request for every other group.
    guildsAreChannels ||= listed.length === 1 && listed[0]?.id === guild.id && found.length === 0
    for (const { id, name } of listed) {
      const channel = { platform, selfId, channelId: id, guildId: guild.id, direct: false }
      found.push({ channel, name, guildName: guild.name })
    }
  }
}

type Listed = Pick<Universal.Channel, 'id' | 'name'>

async function textChannelsOf(bot: Bot, guildId: string): Promise<Listed[]> {
  const channels: Listed[] = []
  for await (const channel of bot.getChannelIter(guildId)) {
    if (channel.type === TEXT) channels.push(channel)
  }
  return channels
}

/** Gathers channels from the database, the bots' own lists and recent messages. */
export class KnownChannels {
  readonly rosters: Rosters
  /** Koishi's table has neither names nor direct chats. */
  private readonly seen = new LRUCache<string, KnownChannel>({ max: MAX_SEEN })
  private readonly members = new LRUCache<string, string>({ max: MAX_MEMBERS })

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
    const name = event.member?.nick || event.user?.nick || event.user?.name
    if (name) this.members.set(`${key} ${event.user?.id}`, name)
    if (isNew) this.ctx.emit('agentdir/changed', 'channels')
  }

  /** Of one who has spoken there lately. */
  memberName(channel: Channel, id: string): string | undefined {
    return this.members.get(`${channelKey(channel)} ${id}`)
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
