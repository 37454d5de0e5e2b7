import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import type { Schedule } from '@agentdir/directory'
import type { Bot, Context } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { type BindingRule, valuesOf } from '../../kernel/bindings/rules'
import type { Visit } from '../../kernel/bindings/visits'
import { GRACE_MS } from '../../kernel/jobs/clock'
import type { Job } from '../../kernel/jobs/store'
import type { Kernel } from '../../kernel/kernel'
import { botOf, isSwitchedOff } from '../../kernel/koishi/bots'
import { type Channel, channelKey, isNamed } from '../../kernel/koishi/channel'

/** How OneBot names a direct chat. */
const DIRECT_ID = /^private:(.+)$/

export type TargetParts = Pick<Kernel, 'now' | 'bindings' | 'visits'>

/** The channels that a schedule runs in, as far as this process's bots serve them. */
export async function targetsOf(
  ctx: Context,
  parts: TargetParts,
  agent: Snapshot,
  schedule: Schedule,
  since: number,
): Promise<Visit[]> {
  const rules = [...parts.bindings.rulesFor(agent.name), ...rulesOfNames(agent, schedule)]
  const known = new Set(
    (await parts.visits.of(agent.name)).map(({ channel }) => channelKey(channel)),
  )
  for (const channel of await namedChannels(ctx, rules)) {
    const isServed = parts.bindings.agentFor(channel)?.name === agent.name
    if (known.has(channelKey(channel)) || !isServed) continue
    // A channel that is named later than the schedule has missed nothing.
    const named = Math.max(since, parts.now() - GRACE_MS)
    await parts.visits.store(agent.name, { channel, since: named, spoken: false })
    await nextTurnOfLoop()
  }

  const visits = await withAssignees(ctx, await parts.visits.of(agent.name))
  return visits.filter((visit) => {
    const { channel } = visit
    const isOurs = botOf(ctx, channel) && parts.bindings.agentFor(channel)?.name === agent.name
    return isOurs && isMeantFor(parts, visit, schedule)
  })
}

/** Whether a schedule runs in a channel that its agent serves. */
export async function reaches(
  parts: TargetParts,
  { agent, channel }: Job,
  schedule: Schedule,
): Promise<boolean> {
  const visits = await parts.visits.of(agent)
  const visit = visits.find((other) => channelKey(other.channel) === channelKey(channel))
  return isMeantFor(parts, { channel, spoken: visit?.spoken ?? false }, schedule)
}

export function isMeantFor(
  parts: TargetParts,
  { channel, spoken }: Omit<Visit, 'since'>,
  schedule: Schedule,
): boolean {
  if (schedule.channels) return schedule.channels.some((name) => isNamed(channel, name))
  if (parts.bindings.namesItself(channel)) return true
  // Someone who once said hello in private has not subscribed to anything.
  return spoken && (!channel.direct || schedule.direct)
}

function rulesOfNames({ name: agent }: Snapshot, { channels = [] }: Schedule): BindingRule[] {
  return channels.map((name) => {
    const [, platform, channelId] = /^(?!private:)([^:]+):(.+)$/.exec(name) ?? []
    return channelId ? { agent, platform, channelId } : { agent, channelId: name }
  })
}

/** The channels that rules name one by one, where a bot of this process can be told to serve them. */
async function namedChannels(ctx: Context, rules: BindingRule[]): Promise<Channel[]> {
  const found: Channel[] = []
  for (const rule of rules) {
    const fits = (field: BindingRule['platform'], value = ''): boolean =>
      valuesOf(field).length === 0 || valuesOf(field).includes(value)
    const bots = ctx.bots.filter(
      (bot) => bot.selfId && fits(rule.platform, bot.platform) && fits(rule.selfId, bot.selfId),
    )
    for (const channelId of bots.length > 0 ? valuesOf(rule.channelId) : []) {
      const channel = await locate(ctx, bots, rule, channelId)
      if (channel) found.push(channel)
    }
  }
  return found
}

async function locate(
  ctx: Context,
  bots: Bot[],
  rule: BindingRule,
  channelId: string,
): Promise<Channel | undefined> {
  const rows = await ctx.database.get('channel', { id: channelId }, [
    'platform',
    'assignee',
    'guildId',
  ])
  const row = rows.find(({ platform }) => bots.some((bot) => bot.platform === platform))
  // Without Koishi's word for it, only a choice of one platform is safe.
  const isUnambiguous = new Set(bots.map(({ platform }) => platform)).size === 1
  const assigned = bots.find(
    ({ platform, selfId }) => platform === row?.platform && selfId === row?.assignee,
  )
  const bot = row?.assignee ? assigned : isUnambiguous && bots[0]
  if (!bot || !bot.platform) return undefined

  const place = { platform: bot.platform, selfId: bot.selfId, channelId }
  const userId = DIRECT_ID.exec(channelId)?.[1]
  if (userId || rule.direct) return { ...place, direct: true, userId }
  return {
    ...place,
    direct: false,
    guildId: row?.guildId || valuesOf(rule.guildId)[0] || channelId,
  }
}

/** A group is served by the bot that Koishi assigns it to, which may be in another process. */
async function withAssignees(ctx: Context, visits: Visit[]): Promise<Visit[]> {
  const id = visits.filter(({ channel }) => !channel.direct).map(({ channel }) => channel.channelId)
  const rows =
    id.length > 0
      ? await ctx.database.get('channel', { id }, ['platform', 'id', 'assignee', 'guildId', 'flag'])
      : []
  const byChannel = new Map(rows.map((row) => [`${row.platform}:${row.id}`, row]))
  return visits.flatMap(({ channel, ...visit }) => {
    const row = channel.direct ? undefined : byChannel.get(channelKey(channel))
    if (isSwitchedOff(row)) return []
    const selfId = row?.assignee || channel.selfId
    return { channel: { ...channel, selfId, guildId: row?.guildId || channel.guildId }, ...visit }
  })
}
