import type { Context } from 'koishi'
import type { Registry } from '../agents/registry'
import type { Snapshot } from '../agents/snapshot'
import { type Channel, channelKey, parentKey } from '../koishi/channel'
import type { Settings, SettingsOf } from '../koishi/settings'
import type { Threads } from '../koishi/threads'
import { ChannelOverrides } from './overrides'
import { type BindingRule, rankRules, valuesOf } from './rules'

export interface Binding {
  /** Absent when the channel was unbound from chat. */
  agent?: string
  source: 'chat' | 'parent' | 'configuration'
}

/** One of the things that would bind a channel. The source `chat` stands for the console too. */
export interface Claim extends Binding {
  /** For the source `configuration`: the rule, and its place in the list, from 0. */
  rule?: BindingRule & { index: number }
}

/** Which agent serves a channel: what was set from chat, else the configuration's rules. */
export class Bindings {
  readonly overrides: ChannelOverrides
  /** For each rule, the channels that it names, if any. */
  private readonly named: (Set<string | undefined> | undefined)[]
  /** By channel: the agent's id, or '' for a channel that is to have none. */
  private readonly stored: SettingsOf<string>
  private readonly agents: Registry
  private readonly threads: Threads

  constructor(
    ctx: Context,
    readonly rules: BindingRule[],
    { settings, agents, threads }: { settings: Settings; agents: Registry; threads: Threads },
  ) {
    const announce = (): void => ctx.emit('agentdir/bindings-updated')
    this.stored = settings.open('binding', 'bindings', announce)
    this.overrides = new ChannelOverrides(rules, settings, agents.ids, announce)
    this.agents = agents
    this.threads = threads
    this.named = rules
      .map((rule) => valuesOf(rule.channelId))
      .map((ids) => (ids.length > 0 ? new Set(ids) : undefined))
  }

  find(channel: Channel): Binding | undefined {
    return this.claimsOn(this.threads.withParent(channel))[0]
  }

  /** A channel whose agent does not load has none: another agent must not take over its talk. */
  agentFor(channel: Channel): Snapshot | undefined {
    const name = this.find(channel)?.agent
    return name === undefined ? undefined : this.agentIn(channel, name)
  }

  /** An agent with a channel's overrides. Its best rule counts even where chat has bound it. */
  agentIn(where: Channel, name: string): Snapshot | undefined {
    const channel = this.threads.withParent(where)
    const agent = this.agents.get(name)?.snapshot
    const rule = this.rulesIn(channel).find((it) => it.agent === name)
    return agent && this.overrides.apply(agent, channel, rule)
  }

  /** All that would bind a channel. The first wins. */
  claimsOn(channel: Channel): Claim[] {
    const stored = (key: string, source: Claim['source']): Claim[] => {
      const agent = this.stored.get(key)
      return agent === undefined
        ? []
        : [{ agent: this.agents.ids.nameOf(agent) || undefined, source }]
    }
    return [
      ...stored(channelKey(channel), 'chat'),
      ...(channel.parentId ? stored(parentKey(channel), 'parent') : []),
      ...this.rulesIn(channel).map((rule): Claim => {
        const index = this.rules.indexOf(rule)
        return { agent: rule.agent, source: 'configuration', rule: { ...rule, index } }
      }),
    ]
  }

  rulesFor(agent: string): BindingRule[] {
    return this.rules.filter((rule) => rule.agent === agent)
  }

  /** Whether the channel is bound by its own id, and not by a wildcard. */
  namesItself(channel: Channel): boolean {
    if (this.stored.get(channelKey(channel))) return true
    return valuesOf(this.rulesIn(channel)[0]?.channelId).includes(channel.channelId)
  }

  /** The names that any binding uses. */
  names(): Set<string> {
    const fromChat = this.stored.entries().map(([, id]) => this.agents.ids.nameOf(id))
    return new Set([...this.rules.map((rule) => rule.agent), ...fromChat].filter(Boolean))
  }

  bind(channel: Channel, agent: string): Promise<void> {
    return this.stored.set(channelKey(channel), this.agents.ids.idOf(agent))
  }

  /** Leaves the channel to the rules again. */
  reset(channel: Channel): Promise<void> {
    return this.stored.delete(channelKey(channel))
  }

  /** Takes back what was bound from chat. Where there is none, overrides all else with no agent. */
  async unbind(channel: Channel): Promise<void> {
    const { agent, source } = this.find(channel) ?? {}
    if (!agent) return
    if (source === 'chat') await this.reset(channel)
    else await this.bind(channel, '')
  }

  /** Rules for other channels are dropped unweighed, since the console asks about thousands. */
  private rulesIn(channel: Channel): BindingRule[] {
    const candidates = this.rules.filter((_, index) => {
      const ids = this.named[index]
      return !ids || ids.has(channel.channelId) || ids.has(channel.parentId)
    })
    return rankRules(candidates, channel)
  }
}
