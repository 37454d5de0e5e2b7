import type { Will } from '../agent'
import type { Section } from './section'

const DEFAULT_MAX_PER_HOUR = 20
const HIGHEST_MAX_PER_HOUR = 3600
const MINUTES_PER_HOUR = 60
const MINUTES_PER_DAY = 24 * MINUTES_PER_HOUR

/** `will { … }` */
export function readWill(section: Section): Will {
  return {
    names: readWords(section, 'names'),
    keywords: readWords(section, 'keywords'),
    followUpMs: section.duration('follow_up') ?? 0,
    cooldownMs: section.duration('cooldown') ?? 0,
    maxPerHour: section.integer('max_per_hour', 0, HIGHEST_MAX_PER_HOUR) ?? DEFAULT_MAX_PER_HOUR,
    quietHours: readQuietHours(section),
    ambient: readAmbient(section) ?? 0,
  }
}

function readWords(section: Section, key: string): string[] {
  const words = section.texts(key) ?? []
  for (const name of words.filter((word) => /[,，、]/.test(word))) {
    section.warn(key, { code: 'will.joined-names', params: { name } })
  }
  return words
}

function readQuietHours(section: Section): Will['quietHours'] {
  const text = section.text('quiet_hours')
  if (text === undefined) return undefined
  const times = text.normalize('NFKC').split(/[-–—~]/)
  const [from, to] = times.map(minutesAfterMidnight)
  if (times.length === 2 && from !== undefined && to !== undefined && from !== to) {
    return { from, to }
  }
  return section.refuse('quiet_hours', { code: 'will.bad-quiet-hours' })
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
  return section.refuse('ambient', { code: 'will.bad-ambient' })
}
