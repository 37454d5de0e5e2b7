import { problemsOf } from '../diagnostics'
import type { Block } from '../settings/block'
import type { Section } from '../settings/section'

export interface WillSettings {
  readonly will: Will
}

export interface Will {
  /** What members call the agent. Defaults to none: a folder's name is often a common word. */
  readonly names: readonly string[]
  readonly keywords: readonly string[]
  /** For how long the person just answered need not address the agent again. Default 0. */
  readonly followUpMs: number
  /** For how long a member must have stopped writing before they are answered. Default: not at all. */
  readonly settleMs?: number
  /** Default 0. */
  readonly cooldownMs: number
  /** Of unaddressed turns. Default 20. */
  readonly maxPerHour: number
  /** Minutes after midnight in the agent's zone; `to` may be less than `from`. */
  readonly quietHours?: { readonly from: number; readonly to: number }
  /** From 0, the default, to 1: how readily it joins talk that is not about it. */
  readonly ambient: number
  /** The model that decides whether to join such talk, in the place of `ambient`. */
  readonly judge?: string
}

const DEFAULT_MAX_PER_HOUR = 20
const HIGHEST_MAX_PER_HOUR = 3600
const LONGEST_SETTLE_MS = 30_000
const MINUTES_PER_HOUR = 60
const MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR

const texts = {
  enUS: {
    'will.bad-quiet-hours':
      '"quiet_hours" must be two different times of day, such as "23:00-07:00".',
    'will.bad-ambient': '"ambient" must be a number from 0 to 1, such as 0.3.',
    'will.long-settle': '"settle" can be at most "30s". Most groups do well with "2s" to "5s".',
    'will.joined-names': '"{name}" counts as one name. For several, write ["a", "b"].',
  },
  zhCN: {
    'will.bad-quiet-hours': '“quiet_hours”必须是两个不同的时刻，例如 "23:00-07:00"。',
    'will.bad-ambient': '“ambient”必须是 0 到 1 之间的数字，例如 0.3。',
    'will.long-settle': '“settle”最长为 "30s"。多数群用 "2s" 到 "5s" 即可。',
    'will.joined-names': '“{name}”会被当作一个名字。多个名字请写成 ["甲", "乙"]。',
  },
}
const problem = problemsOf<typeof texts>()

/** `will { … }` */
export const will = {
  kind: 'will',
  texts,
  read: (blocks): WillSettings => ({ will: blocks.single(readWill) }),
} as const satisfies Block<WillSettings>

export function readWill(section: Section): Will {
  const judge = section.text('judge')?.trim()
  return {
    names: readWords(section, 'names'),
    keywords: readWords(section, 'keywords'),
    followUpMs: section.duration('follow_up') ?? 0,
    ...readSettle(section),
    cooldownMs: section.duration('cooldown') ?? 0,
    maxPerHour: section.integer('max_per_hour', 0, HIGHEST_MAX_PER_HOUR) ?? DEFAULT_MAX_PER_HOUR,
    quietHours: readQuietHours(section),
    ambient: readAmbient(section) ?? 0,
    ...(judge && { judge }),
  }
}

function readWords(section: Section, key: string): string[] {
  const words = section.texts(key) ?? []
  for (const name of words.filter((word) => /[,，、]/.test(word))) {
    section.warn(key, problem('will.joined-names', { name }))
  }
  return words
}

function readSettle(section: Section): Pick<Will, 'settleMs'> | undefined {
  const settleMs = section.duration('settle')
  if (!settleMs) return undefined
  if (settleMs <= LONGEST_SETTLE_MS) return { settleMs }
  return section.refuse('settle', problem('will.long-settle'))
}

function readQuietHours(section: Section): Will['quietHours'] {
  const text = section.text('quiet_hours')
  if (text === undefined) return undefined
  const times = text.normalize('NFKC').split(/[-–—~]/)
  const [from, to] = times.map(minutesAfterMidnight)
  if (times.length === 2 && from !== undefined && to !== undefined && from !== to) {
    return { from, to }
  }
  return section.refuse('quiet_hours', problem('will.bad-quiet-hours'))
}

function minutesAfterMidnight(time: string): number | undefined {
  const match = /^(\d\d?):([0-5]\d)$/.exec(time.trim())
  if (!match) return undefined
  const minutes = Number(match[1]) * MINUTES_PER_HOUR + Number(match[2])
  return minutes <= MINUTES_PER_DAY ? minutes % MINUTES_PER_DAY : undefined
}

function readAmbient(section: Section): number | undefined {
  const value = section.value('ambient')
  if (value === undefined) return undefined
  const number = typeof value === 'string' && value.trim() ? Number(value) : value
  if (typeof number === 'number' && number >= 0 && number <= 1) return number
  return section.refuse('ambient', problem('will.bad-ambient'))
}
