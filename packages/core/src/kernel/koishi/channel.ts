import { createHash } from 'node:crypto'
import type { Session } from 'koishi'

/** A group, a thread or a direct chat, and the bot that serves it. */
export interface Channel {
  platform: string
  channelId: string
  selfId: string
  direct: boolean
  guildId?: string
  /** For a direct chat, the other side. */
  userId?: string
  /** For a thread, the channel that it is in. */
  parentId?: string
}

/** How much of a member's name is shown to the model, outside their own messages. */
export const MAX_NAME_CHARS = 64

/** Who is asking. It always comes from the platform and the database, never from message text. */
export interface Caller {
  id: string
  name: string
  /** An admin of this group, or an operator of the bot. */
  isAdmin: boolean
  /** The Koishi authority. */
  authority: number
}

/** A group stays the same channel whichever bot serves it; a direct chat belongs to its bot. */
export function channelKey({ platform, channelId, selfId, direct }: Channel): string {
  return direct ? `${platform}:${channelId}@${selfId}` : `${platform}:${channelId}`
}

/** The key of the channel that a thread is in; for any other channel, its own. */
export function parentKey(channel: Channel): string {
  return channelKey({ ...channel, channelId: channel.parentId ?? channel.channelId })
}

/** Whether `name` is the channel's id, alone or as `platform:id`. */
export function isNamed({ platform, channelId }: Channel, name: string): boolean {
  return name === channelId || name === `${platform}:${channelId}`
}

/** Whether a block holds in a channel: in those that it names, or else in all. */
export function appliesIn(
  { channels }: { channels?: readonly string[] },
  channel: Channel,
): boolean {
  return channels?.some((name) => isNamed(channel, name)) ?? true
}

/** Names an agent's data in one channel, safely for any file system or database collation. */
export function storageKey(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest().toString('hex', 0, 16)
}

/** The key of all that one agent keeps in one channel: a turn's `place`. */
export function placeOf(agentId: string, channel: Channel): string {
  return storageKey(agentId, channelKey(channel))
}

/** Koishi's own convention for those who run the bot. */
export const OPERATOR_AUTHORITY = 4
/** The types of channels, which Koishi declares in an enum that cannot be imported. */
export const TEXT = 0
export const DIRECT = 1

/** Reads the event alone, since each property of a session is fetched through slow proxies. */
export function channelOf({ event }: Pick<Session, 'event'>): Channel {
  const { platform, selfId, channel, guild, user } = event
  const direct = channel?.type === DIRECT
  const place = direct ? { userId: user?.id } : { guildId: guild?.id }
  return { platform, channelId: channel?.id ?? '', selfId, direct, ...place }
}
