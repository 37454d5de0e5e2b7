import type { Block, Surroundings } from '../settings/block'
import type { Section } from '../settings/section'
import { DEFAULT_TIMEZONE, readTimezone } from '../settings/timezone'
import { readToolList } from '../settings/tool-list'

export interface AgentSettings {
  readonly description?: string
  /** As written: `provider:model`, `provider/model` or an alias. */
  readonly model?: string
  /** The model's tool calls in one turn; 0 means none. */
  readonly toolBudget: number
  /** An IANA zone. */
  readonly timezone: string
  /** Patterns of the tools that model-written code may call. Absent: the default set. */
  readonly evalTools?: readonly string[]
  /** `false` when the model has no `evalJsCode`. */
  readonly eval?: boolean
}

const DEFAULT_TOOL_BUDGET = 25
const MAX_TOOL_BUDGET = 2 ** 32 - 1

/** `agent { … }` */
export const agent = {
  kind: 'agent',
  // Every agent has these, whether or not it writes the block.
  modelTools: ['loadSkill', 'evalJsCode', 'searchKnowledge', 'preparePublish'],
  innerTools: ['read', 'grep', 'glob', 'ls', 'search', 'write', 'edit', 'state', 'document'],
  read: (blocks, surroundings): AgentSettings =>
    blocks.single((section) => readAgent(section, surroundings)),
} as const satisfies Block<AgentSettings>

function readAgent(section: Section, surroundings: Surroundings): AgentSettings {
  return {
    description: section.prose('description') || undefined,
    model: section.text('model'),
    toolBudget: section.integer('tool_budget', 0, MAX_TOOL_BUDGET) ?? DEFAULT_TOOL_BUDGET,
    timezone: readTimezone(section) ?? DEFAULT_TIMEZONE,
    evalTools: readToolList(section, 'eval_tools', surroundings),
    eval: section.boolean('eval'),
  }
}
