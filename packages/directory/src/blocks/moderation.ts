import { problemsOf } from '../diagnostics'
import { HOUR, MINUTE } from '../duration'
import { nearest } from '../nearest'
import type { Block } from '../settings/block'
import type { Section } from '../settings/section'

export interface ModerationSettings {
  /** Absent when the agent does not act on members. */
  readonly moderation?: Moderation
}

export interface Moderation {
  /** Absent when it acts only on a person's word. */
  readonly unattended?: Unattended
}

/** What the folder's triggers and events may do with no admin present. */
export interface Unattended {
  /** Sorted, so that the order written does not matter to an approval. */
  readonly actions: readonly (typeof ACTIONS)[number][]
  /** All actions together, in one group. */
  readonly perHour: number
  readonly longestMuteMs: number
}

const ACTIONS = ['kick', 'mute', 'recall', 'unmute'] as const
const HIGHEST_PER_HOUR = 200
const DEFAULT_LONGEST_MUTE_MS = 10 * MINUTE
const LONGEST_MUTE_MS = 28 * 24 * HOUR

const texts = {
  enUS: {
    'moderation.unknown-action': 'There is no action "{name}". Use any of: {choices}.',
    'moderation.mute-length': '"longest_mute" must be from a minute to 28 days.',
  },
  zhCN: {
    'moderation.unknown-action': '没有名为“{name}”的操作，请从这些中选择：{choices}。',
    'moderation.mute-length': '“longest_mute”须在一分钟到 28 天之间。',
  },
}
const problem = problemsOf<typeof texts>()

const innerTools = [
  'group.mute',
  'group.unmute',
  'group.kick',
  'group.recall',
  'group.members',
  'group.requests',
  'group.approve',
  'group.decline',
] as const

/** `moderation { … }` */
export const moderation = {
  kind: 'moderation',
  texts,
  modelTools: ['moderateGroup'],
  innerTools,
  read: (blocks): ModerationSettings => ({
    moderation: blocks.optional((section) => {
      const unattended = section.section('unattended')
      return { unattended: unattended && readUnattended(unattended) }
    }),
  }),
  offers: ({ moderation }) => (moderation ? innerTools : []),
} as const satisfies Block<ModerationSettings>

function readUnattended(section: Section): Unattended {
  section.require('actions', '["mute", "recall"]')
  section.require('per_hour', '5')
  const names = (section.texts('actions') ?? []).map((name) => name.replace(/^group\./, ''))
  for (const name of names.filter((it) => !ACTIONS.some((action) => action === it))) {
    section.refuse('actions', {
      ...problem('moderation.unknown-action', { name, choices: ACTIONS.join(', ') }),
      suggestion: nearest(name, ACTIONS),
    })
  }
  const perHour = section.integer('per_hour', 1, HIGHEST_PER_HOUR) ?? 1
  const longestMuteMs = section.duration('longest_mute') ?? DEFAULT_LONGEST_MUTE_MS
  if (longestMuteMs < MINUTE || longestMuteMs > LONGEST_MUTE_MS) {
    section.refuse('longest_mute', problem('moderation.mute-length'))
  }
  section.finishStrictly()
  return { actions: ACTIONS.filter((action) => names.includes(action)), perHour, longestMuteMs }
}
