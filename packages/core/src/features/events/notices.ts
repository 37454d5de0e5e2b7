import type { AgentEvent } from '@agentdir/directory'
import type { Context, Session } from 'koishi'
import type { Bindings } from '../../kernel/bindings/bindings'
import { botOf, isOnline, isSwitchedOff } from '../../kernel/koishi/bots'
import { appliesIn, type Channel } from '../../kernel/koishi/channel'

export interface Member {
  id: string
  /** Absent where the platform's notice has none. */
  name?: string
}

/** Something that happened, other than a message. */
export interface Notice {
  name: Exclude<AgentEvent['name'], 'join-request'>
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

/** An agent's event that a notice sets off in one channel. */
export interface Occurrence {
  agent: string
  event: AgentEvent & Pick<Notice, 'name'>
  channel: Channel
}

/** Where a notice is to be answered by the bot that heard it: one channel for each agent. */
export async function occurrencesOf(
  ctx: Context,
  bindings: Bindings,
  { platform, selfId }: Session,
  { name, member, guildId, channelId }: Notice,
): Promise<Occurrence[]> {
  const query = channelId ? { platform, id: channelId } : { platform, guildId }
  const rows = guildId ? await ctx.database.get('channel', query, ['id', 'assignee', 'flag']) : []
  // Koishi keeps a row for the server itself among its channels.
  const known = rows.map(({ id }) => id).filter((id) => id !== guildId)
  const ids = channelId ? [channelId] : known.sort(oldestFirst)
  const where = guildId ? { direct: false, guildId } : { direct: true, userId: member.id }

  const occurrences: Occurrence[] = []
  for (const id of ids) {
    const channel = { platform, selfId, channelId: id, ...where }
    const agent = bindings.agentFor(channel)
    const event = agent?.events.find((candidate) => candidate.name === name)
    if (!agent || !event || occurrences.some((occurrence) => occurrence.agent === agent.name))
      continue
    if (!appliesIn(event, channel)) continue
    occurrences.push({ agent: agent.name, event: { ...event, name }, channel })
  }

  return occurrences.filter(({ channel }) => {
    const row = rows.find(({ id }) => id === channel.channelId)
    if (isSwitchedOff(row)) return false
    // Every bot in a group hears of a new member, but only one is poked.
    if (name === 'poke' || !row?.assignee || row.assignee === selfId) return true
    const assigned = { ...channel, selfId: row.assignee }
    return botOf(ctx, assigned) && !isOnline(ctx, assigned)
  })
}

/** Discord's ids grow with time. */
function oldestFirst(a: string, b: string): number {
  return a.localeCompare(b, 'en', { numeric: true })
}
