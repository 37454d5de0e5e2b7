import type { Block } from '../settings/block'
import type { Section } from '../settings/section'

export interface BudgetSettings {
  readonly budget: Budget
}

/** Tokens a day. An absent cap is the operator's. */
export interface Budget {
  readonly agent?: number
  readonly channel?: number
  readonly member?: number
  /** Money a day, by currency. */
  readonly money?: Readonly<Record<string, Omit<Budget, 'money'>>>
}

const MAX_TOKENS = 1_000_000_000_000
const CURRENCY = /^[A-Z]{3}$/

/** `budget { … }` */
export const budget = {
  kind: 'budget',
  read: (blocks): BudgetSettings => ({ budget: blocks.single(readBudget) }),
} as const satisfies Block<BudgetSettings>

function readBudget(section: Section): Budget {
  const money = section.section('money')
  return {
    agent: section.integer('agent', 0, MAX_TOKENS),
    channel: section.integer('channel', 0, MAX_TOKENS),
    member: section.integer('member', 0, MAX_TOKENS),
    ...(money && { money: readMoney(money) }),
  }
}

/** `money { CNY { agent = 5 } }` */
function readMoney(section: Section): Budget['money'] {
  const money: Record<string, Budget> = {}
  for (const key of section.keys()) {
    const caps = CURRENCY.test(key)
      ? section.section(key)
      : section.refuse(key, { code: 'setting.not-currency', params: { key } })
    if (!caps) continue
    money[key] = {
      agent: caps.amount('agent'),
      channel: caps.amount('channel'),
      member: caps.amount('member'),
    }
    caps.finish()
  }
  return money
}
