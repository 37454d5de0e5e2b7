import type { Session } from 'koishi'
import type { Channel } from './channel'

/** Koishi's own convention for those who run the bot. */
export const OPERATOR_AUTHORITY = 4
/** The type of a direct chat, which Koishi declares in an enum that cannot be imported. */
const DIRECT = 1

/** Reads the event alone, since each property of a session is fetched through slow proxies. */
export function channelOf({ event }: Pick<Session, 'event'>): Channel {
  const { platform, selfId, channel, guild, user } = event
  const direct = channel?.type === DIRECT
  const place = direct ? { userId: user?.id } : { guildId: guild?.id }
  return { platform, channelId: channel?.id ?? '', selfId, direct, ...place }
}
