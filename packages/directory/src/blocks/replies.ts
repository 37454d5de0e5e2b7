import type { Block } from '../settings/block'
import type { Section } from '../settings/section'

export interface RepliesSettings {
  readonly replies: Replies
}

export interface Replies {
  /** Whether it writes short messages, one after another, at a typing pace. Default false. */
  readonly bubbles: boolean
  /** Whether it may react to a message with an emoji. Default false. */
  readonly reactions: boolean
  /** What becomes of a long answer. Default `split`. */
  readonly long: (typeof LONG_FORMS)[number]
}

const LONG_FORMS = ['split', 'forward', 'image'] as const

/** `replies { … }` */
export const replies = {
  kind: 'replies',
  read: (blocks): RepliesSettings => ({ replies: blocks.single(readReplies) }),
} as const satisfies Block<RepliesSettings>

export function readReplies(section: Section): Replies {
  return {
    bubbles: section.boolean('bubbles') ?? false,
    reactions: section.boolean('reactions') ?? false,
    long: section.choice('long', LONG_FORMS) ?? 'split',
  }
}
