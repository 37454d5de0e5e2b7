import type { Block } from '../settings/block'
import type { Section } from '../settings/section'

export interface KnowledgeSettings {
  readonly knowledge: LoreLimits
}

export interface LoreLimits {
  /** What the entries that keys bring may cost in one turn. */
  readonly loreTokens: number
  /** How many of the members' latest messages are searched for keys. */
  readonly loreMessages: number
  /** `false` when the model has no `searchKnowledge`, since a script searches for it. */
  readonly tool?: boolean
}

export const DEFAULT_LORE_TOKENS = 1500
export const MAX_LORE_TOKENS = 32_000
const DEFAULT_LORE_MESSAGES = 10
const MAX_LORE_MESSAGES = 100

/** `knowledge { … }` */
export const knowledge = {
  kind: 'knowledge',
  read: (blocks): KnowledgeSettings => ({ knowledge: blocks.single(readLimits) }),
} as const satisfies Block<KnowledgeSettings>

function readLimits(section: Section): LoreLimits {
  return {
    loreTokens: section.integer('lore_tokens', 1, MAX_LORE_TOKENS) ?? DEFAULT_LORE_TOKENS,
    loreMessages: section.integer('lore_messages', 1, MAX_LORE_MESSAGES) ?? DEFAULT_LORE_MESSAGES,
    tool: section.boolean('tool'),
  }
}
