import type { Block } from '../settings/block'

export interface MemorySettings {
  /** Whether the agent keeps notes about members and channels. */
  readonly memory: boolean
  /** With `agent`, notes about a member follow them between groups. Absent without `memory`. */
  readonly memoryShare?: (typeof SHARES)[number]
}

const SHARES = ['channel', 'agent'] as const

/** `memory { … }` */
export const memory = {
  kind: 'memory',
  modelTools: ['memory'],
  read(blocks): MemorySettings {
    const memoryShare = blocks.optional((section) => section.choice('share', SHARES) ?? 'channel')
    return { memory: memoryShare !== undefined, memoryShare }
  },
} as const satisfies Block<MemorySettings>
