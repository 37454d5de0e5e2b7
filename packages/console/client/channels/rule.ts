import type { BindingRule } from 'koishi-plugin-agentdir'
import type { Translate } from '../shared/texts'

const FIELDS = ['platform', 'selfId', 'guildId', 'channelId'] as const
const NAMED_VALUES = 3

/** What a rule matches, such as "platform onebot · groups". */
export function describeRule(t: Translate, rule: BindingRule): string {
  const parts = FIELDS.flatMap((field) => {
    const all = [rule[field]].flat().filter(Boolean)
    const values = all.slice(0, NAMED_VALUES).join(', ') + (all.length > NAMED_VALUES ? ', …' : '')
    return all.length > 0 ? t(`rule.${field}`, { values }) : []
  })
  if (typeof rule.direct === 'boolean') parts.push(t(rule.direct ? 'rule.direct' : 'rule.groups'))
  return parts.join(' · ') || t('rule.everywhere')
}
