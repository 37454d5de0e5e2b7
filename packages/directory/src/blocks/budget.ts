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
}

const MAX_TOKENS = 1_000_000_000_000

/** `budget { … }` */
export const budget = {
  kind: 'budget',
  read: (blocks): BudgetSettings => ({ budget: blocks.single(readBudget) }),
} as const satisfies Block<BudgetSettings>

function readBudget(section: Section): Budget {
  return {
    agent: section.integer('agent', 0, MAX_TOKENS),
    channel: section.integer('channel', 0, MAX_TOKENS),
    member: section.integer('member', 0, MAX_TOKENS),
  }
}
