import { type Session, Universal } from 'koishi'
import type { Channel } from '../channel'

/** Koishi's own convention for those who run the bot. */
export const OPERATOR_AUTHORITY = 4

/** Reads the event alone, since each property of a session is fetched through slow proxies. */
export function channelOf({ event }: Pick<Session, 'event'>): Channel {
  const { platform, selfId, channel, guild, user } = event
  const direct = channel?.type === Universal.Channel.Type.DIRECT
  const place = direct ? { userId: user?.id } : { guildId: guild?.id }
  return { platform, channelId: channel?.id ?? '', selfId, direct, ...place }
}
