import type { Overrides } from '@agentdir/directory'
import type { Channel } from '../koishi/channel'

/** A rule of the configuration. An omitted or empty field matches every channel. */
export interface BindingRule extends Overrides {
  agent: string
  platform?: string | string[]
  channelId?: string | string[]
  guildId?: string | string[]
  selfId?: string | string[]
  direct?: boolean
}

/** Each field outweighs all those after it together. */
const WEIGHTS = { channelId: 32, parentId: 16, guildId: 8, selfId: 4, direct: 2, platform: 1 }

/** The rules that match, the most specific first; equals stay in their order. */
export function rankRules(rules: BindingRule[], channel: Channel): BindingRule[] {
  return rules
    .filter((rule) => specificity(rule, channel) >= 0)
    .sort((a, b) => specificity(b, channel) - specificity(a, channel))
}

/** Negative when the rule does not match. */
function specificity(rule: BindingRule, channel: Channel): number {
  return (
    Math.max(
      weigh(rule.channelId, [channel.channelId], WEIGHTS.channelId),
      weigh(rule.channelId, [channel.parentId], WEIGHTS.parentId),
    ) +
    weigh(rule.guildId, [channel.guildId], WEIGHTS.guildId) +
    weigh(rule.selfId, [channel.selfId], WEIGHTS.selfId) +
    weigh(rule.direct, [channel.direct], WEIGHTS.direct) +
    // The console's sandbox calls its platform `sandbox:<random>`.
    weigh(rule.platform, [channel.platform, channel.platform.split(':')[0]], WEIGHTS.platform)
  )
}

/** What a field lists, without the empty values that the console's form leaves behind. */
export function valuesOf<T extends string | boolean>(field: T | T[] | undefined): T[] {
  const values = Array.isArray(field) ? field : [field]
  return values.filter((value): value is T => value !== undefined && value !== null && value !== '')
}

type Value = string | boolean | undefined

function weigh(field: Value | string[], actual: Value[], weight: number): number {
  const wanted = valuesOf<string | boolean>(field)
  if (wanted.length === 0) return 0
  return wanted.some((value) => actual.includes(value)) ? weight : -Infinity
}
