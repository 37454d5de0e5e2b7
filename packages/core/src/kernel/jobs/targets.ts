import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import type { Bot, Context } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import type { Bindings } from '../bindings/bindings'
import { type BindingRule, valuesOf } from '../bindings/rules'
import type { Visit, Visits } from '../bindings/visits'
import { GRACE_MS } from './clock'
import type { Job } from './store'
import { botOf, isSwitchedOff } from '../koishi/bots'
import { appliesIn, type Channel, channelKey } from '../koishi/channel'

/** How OneBot names a direct chat. */
const DIRECT_ID = /^private:(.+)$/

export interface TargetParts {
  now(): number
  bindings: Bindings
  visits: Visits
}

/** Where a job's author wants it to post. */
export interface Reach {
  /** Absent: the channels that a binding names, and those where the agent has been spoken to. */
  readonly channels?: readonly string[]
  /** Whether the latter include direct chats. */
  readonly direct?: boolean
}

/** The channels that a job runs in, as far as this process's bots serve them. */
export async function targetsOf(
  ctx: Context,
  parts: TargetParts,
  agent: Snapshot,
  reach: Reach,
  since: number,
): Promise<Visit[]> {
  const rules = [...parts.bindings.rulesFor(agent.name), ...rulesOfNames(agent, reach)]
  const known = new Set(
    (await parts.visits.of(agent.name)).map(({ channel }) => channelKey(channel)),
  )
  for (const channel of await namedChannels(ctx, rules)) {
    const isServed = parts.bindings.agentFor(channel)?.name === agent.name
    if (known.has(channelKey(channel)) || !isServed) continue
    // A channel that is named later than the job has missed nothing.
    const named = Math.max(since, parts.now() - GRACE_MS)
    await parts.visits.store(agent.name, { channel, since: named, spoken: false })
    await nextTurnOfLoop()
  }

  const visits = await withAssignees(ctx, await parts.visits.of(agent.name))
  return visits.filter((visit) => {
    const { channel } = visit
    const isOurs = botOf(ctx, channel) && parts.bindings.agentFor(channel)?.name === agent.name
    return isOurs && isMeantFor(parts, visit, reach)
  })
}

/** Whether a job runs in a channel that its agent serves. */
export async function reaches(
  parts: TargetParts,
  { agent, channel }: Job,
  reach: Reach,
): Promise<boolean> {
  const visits = await parts.visits.of(agent)
  const visit = visits.find((other) => channelKey(other.channel) === channelKey(channel))
  return isMeantFor(parts, { channel, spoken: visit?.spoken ?? false }, reach)
}

export function isMeantFor(
  parts: TargetParts,
  { channel, spoken }: Omit<Visit, 'since'>,
  reach: Reach,
): boolean {
  if (reach.channels) return appliesIn(reach, channel)
  if (parts.bindings.namesItself(channel)) return true
  // Someone who once said hello in private has not subscribed to anything.
  return spoken && (!channel.direct || reach.direct === true)
}

function rulesOfNames({ name: agent }: Snapshot, { channels = [] }: Reach): BindingRule[] {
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
