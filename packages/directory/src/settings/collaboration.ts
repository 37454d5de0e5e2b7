import type { Collaboration } from '../agent'
import { MINUTE } from '../duration'
import type { Section } from './section'

const DEFAULT_IDLE_MS = 5 * MINUTE
const LONGEST_WAIT_MS = 30 * MINUTE
const DEFAULT_PER_MEMBER = 5
const DEFAULT_PER_CHANNEL = 20
/** Each turn begins with a list of the open requests. */
const HIGHEST_QUOTA = 50

/** `collaboration { … }` */
export function readCollaboration(section: Section): Collaboration {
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
  return section.refuse(key, { code: 'collaboration.bad-wait', params: { key } })
}
