import { checkOverrides, localize, OVERRIDE_KEYS, type Overrides } from '@agentdir/directory'
import { isRecord } from '@agentdir/kit'
import { type Health, healthOf } from '../agents/registry'
import type { Claim } from '../bindings/bindings'
import type { Hold } from '../bindings/holds'
import type { KnownChannel, UnlistedBot } from '../bindings/known'
import type { BindingRule } from '../bindings/rules'
import type { Kernel } from '../kernel'
import { type Channel, channelKey } from '../koishi/channel'
import { refusal } from '../locales'
import { BINDING_OBSTACLES } from '../turn/host'
import { LocalizedError } from '../util/localized'
import { type DescribedLimit, describeLimit } from './limits'

export type { Claim, Hold, KnownChannel, Overrides, UnlistedBot }

const PAGE_SIZE = 50

/** Which channels to list. */
export interface ChannelQuery {
  /** Words that must all occur in the channel's names, ids, platform or agent. */
  search?: string
  /** Only those bound to this agent. */
  agent?: string
  offset?: number
  /** 50 by default. */
  limit?: number
}

/** A channel, who serves it, and why. */
export interface ChannelEntry extends KnownChannel {
  /** Tells it from every other channel. */
  key: string
  /** All that would bind it. The first wins, and beats the rest. */
  claims: Claim[]
  /** Of the winning agent; `missing` when there is no such folder. */
  health?: Health | 'missing'
  hold?: Hold
  /** What was set with `override`, and all that holds here: that, over what a rule sets. */
  overrides?: { own: Overrides; all: Overrides }
  /** What keeps the binding from applying in full on the present host. */
  limits: DescribedLimit[]
}

/** A part of the channels that match a query. */
export interface ChannelPage {
  channels: ChannelEntry[]
  /** How many match in all. */
  total: number
  unlisted: UnlistedBot[]
}

/** `ctx.agentdir.bindings`: the channels that Koishi knows, and which agent serves each. */
export class BindingsApi {
  constructor(private readonly kernel: Kernel) {}

  /** Recently active channels first. It waits for no bot: the topic `channels` tells of more. */
  async list(query: ChannelQuery = {}, locale = 'en-US'): Promise<ChannelPage> {
    const { search = '', agent, offset = 0, limit = PAGE_SIZE } = checkQuery(query)
    const words = search.toLowerCase().split(/\s+/).filter(Boolean)
    const found = (await this.kernel.known.all()).filter((known) =>
      this.matches(known, words, agent),
    )
    const page = found.sort(byActivity).slice(offset, offset + limit)
    const channels = page.map((known) => this.describe(known, locale))
    return { channels, total: found.length, unlisted: this.kernel.known.rosters.unlisted() }
  }

  /** Those of the channels with these keys that are known, with their names. */
  async named(keys: string[]): Promise<(KnownChannel & { key: string })[]> {
    const wanted = new Set(keys)
    const all = await this.kernel.known.all()
    return all
      .map((it) => ({ ...it, key: channelKey(it.channel) }))
      .filter((it) => wanted.has(it.key))
  }

  /** The configuration's rules, as written. */
  rules(): BindingRule[] {
    return structuredClone(this.kernel.bindings.rules)
  }

  /** Lets an agent serve a channel, whatever the rules say. */
  async bind(channel: Channel, name: string): Promise<void> {
    const { agents, bindings, visits, now } = this.kernel
    const checked = this.check(channel)
    const agent = agents.serving(name)
    await visits.store(agent.name, { channel: checked, since: now(), spoken: false })
    await bindings.bind(checked, agent.name)
  }

  /** Leaves a channel without an agent, whatever the rules say. */
  async unbind(channel: Channel): Promise<void> {
    await this.kernel.bindings.bind(this.check(channel), '')
  }

  /** Takes back `bind` or `unbind`, so that the rules decide again. */
  async reset(channel: Channel): Promise<void> {
    await this.kernel.bindings.reset(this.check(channel))
  }

  /** Replaces a channel's own overrides for the agent that serves it. `{}` removes them. */
  async override(channel: Channel, given: Overrides): Promise<void> {
    const { bindings } = this.kernel
    const checked = this.check(channel)
    const agent = bindings.find(checked)?.agent
    if (!agent) throw refusal('not-served')
    await bindings.overrides.set(checked, agent, requireOverrides(given))
  }

  /** Ends a channel's own pause or mute. */
  async resume(channel: Channel): Promise<void> {
    await this.kernel.holds.lift(this.check(channel))
  }

  private check(channel: unknown): Channel {
    if (!isChannel(channel)) throw refusal('no-channel')
    const { platform, channelId, selfId, direct, guildId, userId } = channel
    return this.kernel.threads.withParent({ platform, channelId, selfId, direct, guildId, userId })
  }

  private matches(known: KnownChannel, words: string[], agent?: string): boolean {
    if (words.length === 0 && agent === undefined) return true
    const { channel, name, guildName } = known
    const bound = this.kernel.bindings.find(channel)?.agent
    if (agent !== undefined && agent !== bound) return false
    const text = [name, guildName, channel.platform, channel.channelId, channel.guildId, bound]
    return words.every((word) => text.some((part) => part?.toLowerCase().includes(word)))
  }

  private describe(known: KnownChannel, locale: string): ChannelEntry {
    const { agents, bindings, holds, host } = this.kernel
    const { channel } = known
    const claims = bindings.claimsOn(channel)
    const name = claims[0]?.agent
    const entry = name === undefined ? undefined : agents.get(name)
    const limits = host.limitsIn(channel).filter((limit) => BINDING_OBSTACLES.includes(limit))
    const all = bindings.agentFor(channel)?.overrides
    const own = (name && bindings.overrides.own(channel, name)) || {}
    return {
      ...known,
      key: channelKey(channel),
      claims,
      health: entry ? healthOf(entry) : name === undefined ? undefined : 'missing',
      hold: holds.on(channel),
      ...(all && { overrides: { own, all: structuredClone(all) } }),
      limits: limits.map((limit) => describeLimit(limit, locale)),
    }
  }
}

function byActivity(a: KnownChannel, b: KnownChannel): number {
  const [first, second] = [channelKey(a.channel), channelKey(b.channel)]
  return (b.seenAt ?? 0) - (a.seenAt ?? 0) || (first < second ? -1 : 1)
}

function checkQuery(query: ChannelQuery): ChannelQuery {
  for (const field of ['search', 'agent'] as const) {
    if (!isOptionalText(query[field])) throw refusal('bad-query', { field })
  }
  for (const field of ['offset', 'limit'] as const) {
    const { [field]: count = 0 } = query
    if (!Number.isInteger(count) || count < 0) throw refusal('bad-query', { field })
  }
  return query
}

function requireOverrides(given: unknown): Overrides {
  const keys: readonly string[] = OVERRIDE_KEYS
  if (!isRecord(given) || Object.keys(given).some((key) => !keys.includes(key))) {
    throw refusal('bad-overrides', { keys: keys.join(', ') })
  }
  const { overrides, problems } = checkOverrides(given)
  const [first] = problems
  if (!first) return overrides
  const text = (locale: string): string => `${first.path}: ${localize(first.problem, locale)}`
  throw new LocalizedError(text, 'bad-overrides', { path: first.path })
}

function isChannel(value: unknown): value is Channel {
  return (
    isRecord(value) &&
    [value.platform, value.channelId].every((id) => typeof id === 'string' && id !== '') &&
    typeof value.selfId === 'string' &&
    typeof value.direct === 'boolean' &&
    [value.guildId, value.userId].every(isOptionalText)
  )
}

function isOptionalText(value: unknown): boolean {
  return value === undefined || typeof value === 'string'
}
