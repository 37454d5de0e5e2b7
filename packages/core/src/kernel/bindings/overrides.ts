import { checkOverrides, type Overrides, withOverrides } from '@agentdir/directory'
import type { Ids } from '../agents/ids'
import type { Snapshot } from '../agents/snapshot'
import { type Channel, channelKey, parentKey } from '../koishi/channel'
import type { Settings, SettingsOf } from '../koishi/settings'
import type { BindingRule } from './rules'

const FORMAT_VERSION = 1

interface Stored {
  version: number
  /** They were chosen for the agent with this id, and rest while another serves the channel. */
  agent: string
  overrides: Overrides
}

/** What channels set for their agents: by a rule, and over that for one channel alone. */
export class ChannelOverrides {
  private readonly stored: SettingsOf<Stored>
  private readonly ofRules: Map<BindingRule | undefined, Overrides>
  /** The same overrides give the same object, since features tell versions apart by identity. */
  private readonly variants = new WeakMap<Snapshot, Map<string, Snapshot>>()

  constructor(
    rules: BindingRule[],
    settings: Settings,
    private readonly ids: Ids,
    onChange: () => void,
  ) {
    this.stored = settings.open('overrides', 'bindings', onChange)
    this.ofRules = new Map(rules.map((rule) => [rule, checkOverrides(rule).overrides]))
  }

  /** Those that were set for the channel alone. A thread without any has its channel's. */
  own(channel: Channel, agent: string): Overrides | undefined {
    const keys = [channelKey(channel), ...(channel.parentId ? [parentKey(channel)] : [])]
    return keys.map((key) => this.stored.get(key)).find((it) => it?.agent === this.ids.idOf(agent))
      ?.overrides
  }

  set(channel: Channel, agent: string, overrides: Overrides): Promise<void> {
    const key = channelKey(channel)
    if (Object.keys(overrides).length === 0) return this.stored.delete(key)
    return this.stored.set(key, { version: FORMAT_VERSION, agent: this.ids.idOf(agent), overrides })
  }

  apply(agent: Snapshot, channel: Channel, rule: BindingRule | undefined): Snapshot {
    const overrides = merge(this.ofRules.get(rule), this.own(channel, agent.name))
    if (Object.keys(overrides).length === 0) return agent

    const key = JSON.stringify(overrides)
    const variants = this.variants.get(agent) ?? new Map<string, Snapshot>()
    const variant = variants.get(key) ?? withOverrides(agent, overrides)
    this.variants.set(agent, variants.set(key, variant))
    return variant
  }
}

function merge(below: Overrides = {}, above: Overrides = {}): Overrides {
  const merged = { ...below, ...above }
  for (const kind of ['will', 'replies'] as const) {
    if (merged[kind]) merged[kind] = { ...below[kind], ...above[kind] }
  }
  return merged
}
