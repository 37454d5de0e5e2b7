import type { Block } from '../settings/block'
import type { Section } from '../settings/section'

export interface RemindersSettings {
  /** Absent when the agent keeps no reminders. */
  readonly reminders?: Reminders
}

/** How many reminders may be waiting in one channel. */
export interface Reminders {
  readonly perMember: number
  readonly perChannel: number
}

const DEFAULT_PER_MEMBER = 5
const DEFAULT_PER_CHANNEL = 50
const HIGHEST_QUOTA = 1000

/** `reminders { … }` */
export const reminders = {
  kind: 'reminders',
  modelTools: ['reminder'],
  read: (blocks): RemindersSettings => ({ reminders: blocks.optional(readReminders) }),
} as const satisfies Block<RemindersSettings>

function readReminders(section: Section): Reminders {
  return {
    perMember: section.integer('per_member', 1, HIGHEST_QUOTA) ?? DEFAULT_PER_MEMBER,
    perChannel: section.integer('per_channel', 1, HIGHEST_QUOTA) ?? DEFAULT_PER_CHANNEL,
  }
}
