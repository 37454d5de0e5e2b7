import type { Block } from '../settings/block'
import type { Section } from '../settings/section'

export interface DrawSettings {
  /** Absent when the agent makes no pictures. */
  readonly draw?: Draw
}

/** How many pictures may be made in a day. */
export interface Draw {
  /** For each member, in all the agent's channels together. */
  readonly perMember: number
  /** In each channel, by runs that no member started. */
  readonly withoutMember: number
}

const DEFAULT_COUNT = 5
const HIGHEST_COUNT = 1000

/** `draw { … }` */
export const draw = {
  kind: 'draw',
  modelTools: ['drawPicture'],
  innerTools: ['drawPicture'],
  read: (blocks): DrawSettings => ({ draw: blocks.optional(readDraw) }),
  offers: ({ draw }) => (draw ? ['drawPicture'] : []),
} as const satisfies Block<DrawSettings>

function readDraw(section: Section): Draw {
  return {
    perMember: section.integer('per_member', 0, HIGHEST_COUNT) ?? DEFAULT_COUNT,
    withoutMember: section.integer('without_member', 0, HIGHEST_COUNT) ?? DEFAULT_COUNT,
  }
}
