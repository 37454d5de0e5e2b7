import type { Block } from '../settings/block'

export interface MemorySettings {
  /** Whether the agent keeps notes about members and channels. */
  readonly memory: boolean
}

/** `memory {}` */
export const memory = {
  kind: 'memory',
  modelTools: ['memory'],
  read: (blocks): MemorySettings => ({ memory: blocks.optional(() => true) ?? false }),
} as const satisfies Block<MemorySettings>
