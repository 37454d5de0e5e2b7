import type { AgentEvent } from '@agentdir/directory'
import type { Session } from 'koishi'

export interface Member {
  id: string
  /** Absent where the platform's notice has none. */
  name?: string
}

/** Something that happened, other than a message. */
export interface Notice {
  name: AgentEvent['name']
  member: Member
  guildId?: string
  /** Absent where members join a whole server, as on Discord. */
  channelId?: string
}

interface DiscordMember {
  guild_id: string
  nick?: string
  user: { id: string; username: string; global_name?: string; bot?: boolean }
}

/** Koishi's Discord adapter passes the last two on as they come from the gateway. */
const NAMES = new Map<string | undefined, Notice['name']>([
  ['guild-member-added', 'member-joined'],
  ['guild-member-removed', 'member-left'],
  ['discord/guild-member-add', 'member-joined'],
  ['discord/guild-member-remove', 'member-left'],
])

/** What an adapter's session amounts to, if it is an event that agents can answer. */
export function noticeOf(session: Session): Notice | undefined {
  const { event } = session
  const { type } = event
  const isPoke = type === 'notice' && isPokeOfBot(session)
  const name = isPoke ? 'poke' : NAMES.get(type === 'internal' ? event._type : type)
  if (!name) return undefined

  if (type === 'internal') {
    const { guild_id, nick, user }: DiscordMember = event._data
    const member = { id: user.id, name: nick || user.global_name || user.username }
    return user.bot ? undefined : { name, member, guildId: guild_id }
  }
  const { guildId, channelId, userId } = session
  if (!userId || event.user?.isBot) return undefined
  return {
    name,
    member: { id: userId, name: event.member?.nick || event.user?.name },
    guildId,
    channelId,
  }
}

/** OneBot also reports the pokes that members give each other. */
function isPokeOfBot(session: Session & { targetId?: string }): boolean {
  return session.subtype === 'poke' && session.targetId === session.selfId
}
