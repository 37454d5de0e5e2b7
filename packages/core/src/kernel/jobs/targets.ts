import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import type { Bot, Channel as KoishiChannel, Context } from 'koishi'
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

/** What Koishi has stored of some channels, by `platform:id`. */
type Rows = Map<string, Pick<KoishiChannel, 'platform' | 'assignee' | 'guildId' | 'flag'>>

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
  const serves = (channel: Channel): boolean =>
    parts.bindings.agentFor(channel)?.name === agent.name
  const stored = await parts.visits.of(agent.name)
  const known = new Set(stored.map(({ channel }) => channelKey(channel)))
  const fresh = (await namedChannels(ctx, rules)).filter(
    (channel) => !known.has(channelKey(channel)) && serves(channel),
  )
  for (const channel of fresh) {
    // A channel that is named later than the job has missed nothing.
    const named = Math.max(since, parts.now() - GRACE_MS)
    await parts.visits.store(agent.name, { channel, since: named, spoken: false })
    await nextTurnOfLoop()
  }

  const visits = fresh.length > 0 ? await parts.visits.of(agent.name) : stored
  return (await withAssignees(ctx, visits)).filter(
    (visit) =>
      botOf(ctx, visit.channel) && serves(visit.channel) && isMeantFor(parts, visit, reach),
  )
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
  const rows = await rowsOf(
    ctx,
    rules.flatMap(({ channelId }) => valuesOf(channelId)),
  )
  return rules.flatMap((rule) => {
    const fits = (field: BindingRule['platform'], value = ''): boolean =>
      valuesOf(field).length === 0 || valuesOf(field).includes(value)
    const bots = ctx.bots.filter(
      (bot) => bot.selfId && fits(rule.platform, bot.platform) && fits(rule.selfId, bot.selfId),
    )
    return valuesOf(rule.channelId).flatMap((id) => locate(rows, bots, rule, id) ?? [])
  })
}

function locate(
  rows: Rows,
  bots: Bot[],
  rule: BindingRule,
  channelId: string,
): Channel | undefined {
  const row = bots.map(({ platform }) => rows.get(`${platform}:${channelId}`)).find(Boolean)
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
  const rows = await rowsOf(ctx, id)
  return visits.flatMap(({ channel, ...visit }) => {
    const row = channel.direct ? undefined : rows.get(channelKey(channel))
    if (isSwitchedOff(row)) return []
    const selfId = row?.assignee || channel.selfId
    return { channel: { ...channel, selfId, guildId: row?.guildId || channel.guildId }, ...visit }
  })
}

/** In one query, since feeds and webhooks ask every few seconds. */
async function rowsOf({ database }: Context, id: string[]): Promise<Rows> {
  if (id.length === 0) return new Map()
  const rows = await database.get('channel', { id }, [
    'platform',
    'id',
    'assignee',
    'guildId',
    'flag',
  ])
  return new Map(rows.map((row) => [`${row.platform}:${row.id}`, row]))
}
