import type { AgentEvent } from '@agentdir/directory'
import type { Context, Session } from 'koishi'
import type { Bindings } from '../../kernel/bindings/bindings'
import { botOf, isOnline, isSwitchedOff } from '../../kernel/koishi/bots'
import { type Channel, isNamed } from '../../kernel/koishi/channel'
import type { Notice } from './notices'

export interface Target {
  agent: string
  event: AgentEvent
  channel: Channel
}

/** Where a notice is to be answered by the bot that heard it: one channel for each agent. */
export async function targetsOf(
  ctx: Context,
  bindings: Bindings,
  { platform, selfId }: Session,
  { name, member, guildId, channelId }: Notice,
): Promise<Target[]> {
  const query = channelId ? { platform, id: channelId } : { platform, guildId }
  const rows = guildId ? await ctx.database.get('channel', query, ['id', 'assignee', 'flag']) : []
  // Koishi keeps a row for the server itself among its channels.
  const known = rows.map(({ id }) => id).filter((id) => id !== guildId)
  const ids = channelId ? [channelId] : known.sort(oldestFirst)
  const where = guildId ? { direct: false, guildId } : { direct: true, userId: member.id }

  const targets: Target[] = []
  for (const id of ids) {
    const channel = { platform, selfId, channelId: id, ...where }
    const agent = bindings.agentFor(channel)
    const event = agent?.events.find((candidate) => candidate.name === name)
    if (!agent || !event || targets.some((target) => target.agent === agent.name)) continue
    if (event.channels && !event.channels.some((wanted) => isNamed(channel, wanted))) continue
    targets.push({ agent: agent.name, event, channel })
  }

  return targets.filter(({ channel }) => {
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
