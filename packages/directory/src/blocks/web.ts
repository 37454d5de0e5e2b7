import type { Block } from '../settings/block'

export interface WebSettings {
  /** Absent when the agent opens no links. */
  readonly web?: Web
}

export interface Web {
  /** How many links may be fetched in one turn. */
  readonly perTurn: number
}

const DEFAULT_PER_TURN = 5
const HIGHEST_PER_TURN = 20

/** `web { … }` */
export const web = {
  kind: 'web',
  modelTools: ['openLink'],
  read: (blocks): WebSettings => ({
    web: blocks.optional((section) => ({
      perTurn: section.integer('per_turn', 1, HIGHEST_PER_TURN) ?? DEFAULT_PER_TURN,
    })),
  }),
} as const satisfies Block<WebSettings>
