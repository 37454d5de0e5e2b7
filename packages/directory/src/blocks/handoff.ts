import type { Block } from '../settings/block'

export interface HandoffSettings {
  /** Absent when the agent calls nobody. */
  readonly handoff?: Handoff
}

export interface Handoff {
  /** The operators also stand in wherever no admin can be found. */
  readonly to: 'admins' | 'operators'
  /** How often one group's admins, or the operators, may be called. */
  readonly perHour: number
}

const DEFAULT_PER_HOUR = 4
const HIGHEST_PER_HOUR = 60

/** `handoff { … }` */
export const handoff = {
  kind: 'handoff',
  modelTools: ['callPerson'],
  innerTools: ['callPerson'],
  read: (blocks): HandoffSettings => ({
    handoff: blocks.optional((section) => ({
      to: section.choice('to', ['admins', 'operators'] as const) ?? 'admins',
      perHour: section.integer('per_hour', 1, HIGHEST_PER_HOUR) ?? DEFAULT_PER_HOUR,
    })),
  }),
  offers: ({ handoff }) => (handoff ? ['callPerson'] : []),
} as const satisfies Block<HandoffSettings>
