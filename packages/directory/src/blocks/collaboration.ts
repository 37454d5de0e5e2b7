import { problemsOf } from '../diagnostics'
import { MINUTE } from '../duration'
import type { Block } from '../settings/block'
import type { Section } from '../settings/section'

export interface CollaborationSettings {
  /** Absent when the agent keeps no requests. */
  readonly collaboration?: Collaboration
}

export interface Collaboration {
  /** How many requests may be open in one channel. */
  readonly perMember: number
  readonly perChannel: number
  /** How long a turn waits for people before it ends. */
  readonly idleMs: number
  /** After how long one wait gives the model a time-out. Absent: it lasts the idle time. */
  readonly waitMs?: number
}

const DEFAULT_IDLE_MS = 5 * MINUTE
const LONGEST_WAIT_MS = 30 * MINUTE
const DEFAULT_PER_MEMBER = 5
const DEFAULT_PER_CHANNEL = 20
/** Each turn begins with a list of the open requests. */
const HIGHEST_QUOTA = 50

const texts = {
  enUS: {
    'collaboration.bad-wait': '"{key}" must be more than 0 and at most 30 minutes, such as "5m".',
  },
  zhCN: {
    'collaboration.bad-wait': '“{key}”必须大于 0 且不超过 30 分钟，例如 "5m"。',
  },
}
const problem = problemsOf<typeof texts>()

/** `collaboration { … }` */
export const collaboration = {
  kind: 'collaboration',
  modelTools: ['postUpdate', 'readRequests', 'completeRequests', 'waitForInput'],
  texts,
  read: (blocks): CollaborationSettings => ({ collaboration: blocks.optional(readCollaboration) }),
} as const satisfies Block<CollaborationSettings>

function readCollaboration(section: Section): Collaboration {
  return {
    perMember: section.integer('per_member', 1, HIGHEST_QUOTA) ?? DEFAULT_PER_MEMBER,
    perChannel: section.integer('per_channel', 1, HIGHEST_QUOTA) ?? DEFAULT_PER_CHANNEL,
    idleMs: readWait(section, 'idle_timeout') ?? DEFAULT_IDLE_MS,
    waitMs: readWait(section, 'wait_timeout'),
  }
}

function readWait(section: Section, key: string): number | undefined {
  const ms = section.duration(key)
  if (ms === undefined || (ms > 0 && ms <= LONGEST_WAIT_MS)) return ms
  return section.refuse(key, problem('collaboration.bad-wait', { key }))
}
