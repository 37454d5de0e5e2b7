import type { Block } from '../settings/block'

export interface HistorySettings {
  /** Whether the agent may search what was said in a channel. */
  readonly history: boolean
}

/** `history {}` */
export const history = {
  kind: 'history',
  modelTools: ['searchChat'],
  innerTools: ['history'],
  read: (blocks): HistorySettings => ({ history: blocks.optional(() => true) ?? false }),
  offers: ({ history }) => (history ? ['history'] : []),
} as const satisfies Block<HistorySettings>
