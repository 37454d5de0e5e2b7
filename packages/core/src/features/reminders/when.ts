import { nextRun, parseDuration } from '@agentdir/directory'
import { Time } from 'koishi'
import {
  describeTime,
  localTime,
  midnightOf,
  type Present,
  weekdayOf,
} from '../../kernel/util/time'
import { ToolError } from '../../kernel/util/tool-errors'

export const REPEATS = ['once', 'daily', 'weekdays', 'weekly', 'monthly'] as const
export type Repeat = (typeof REPEATS)[number]

export const WHEN_FORMS = '"30m", "20:00", "tomorrow 09:00", "friday 20:00" or "2030-01-31 20:00"'

const MAX_AHEAD_MS = 3 * 366 * Time.day
const DAYS_AHEAD = new Map(Object.entries({ today: 0, tomorrow: 1, 今天: 0, 明天: 1, 后天: 2 }))

const DAY_AND_TIME =
  /^(?<day>.*?)(?: at | |(?<=\d)t|(?<![\d:-]))(?<hour>\d\d?)(?::(?<minute>[0-5]\d)(?::00)?)? ?(?<half>[ap]m)?$/
const WITH_OFFSET = /^\d{4}-\d\d-\d\dt[\d:.]+(?:z|[+-]\d\d:\d\d)$/

/** When a reminder is first due, and the cron of its later times, which is empty for "once". */
export function resolveWhen(
  when: string,
  repeat: Repeat,
  present: Present,
): { dueAt: number; cron: string } {
  const { timezone, now } = present
  const first = firstTime(when.normalize('NFKC').trim().toLowerCase(), present)
  const hint = `It is now ${describeTime(timezone, now)}.`
  if (first === undefined) throw new ToolError(`write "when" like ${WHEN_FORMS}. ${hint}`)
  if (first - now > MAX_AHEAD_MS) throw new ToolError('that is more than three years away')
  if (first <= now && repeat === 'once') {
    throw new ToolError(`${describeTime(timezone, first)} is in the past. ${hint}`)
  }
  if (repeat === 'once') return { dueAt: first, cron: '' }

  const { minute, hour, day, weekday } = localTime(timezone, first)
  const days = {
    daily: '* * *',
    weekdays: '* * 1-5',
    weekly: `* * ${weekday}`,
    monthly: `${day} * *`,
  }
  const cron = `${minute} ${hour} ${days[repeat]}`
  return { dueAt: nextRun({ cron, timezone }, Math.max(now, first - Time.minute)) ?? first, cron }
}

function firstTime(when: string, { timezone, now }: Present): number | undefined {
  // A bare number would be seconds, where a model may have meant minutes or an hour of the day.
  const delay = /\p{L}/u.test(when) ? parseDuration(when.replace(/^in |[以之]?后$/, '')) : undefined
  if (delay !== undefined) return now + delay
  if (WITH_OFFSET.test(when)) return Date.parse(when.toUpperCase()) || undefined

  const { day = '', ...written } = DAY_AND_TIME.exec(when)?.groups ?? {}
  const time = cronTimeOf(written)
  if (!time) return undefined
  const next = (days: string, after: number): number | undefined =>
    nextRun({ cron: `${time} ${days}`, timezone }, after)
  if (!day) return next('* * *', now)

  const weekday = weekdayOf(day)
  if (weekday >= 0) return next(`* * ${weekday}`, now)

  const midnight = dateOf(day, { timezone, now })
  if (midnight === undefined) return undefined
  const date = new Date(midnight)
  // No zone is a whole day ahead of UTC.
  return next(`${date.getUTCDate()} ${date.getUTCMonth() + 1} *`, midnight - Time.day)
}

/** A cron's minute and hour. */
function cronTimeOf({ hour, minute, half }: Partial<Record<string, string>>): string | undefined {
  if (!(minute || half) || Number(hour) > (half ? 12 : 23)) return undefined
  const hours = half ? (Number(hour) % 12) + (half === 'pm' ? 12 : 0) : Number(hour)
  return `${Number(minute ?? 0)} ${hours}`
}

/** A day of the calendar, as its midnight in UTC. */
function dateOf(day: string, { timezone, now }: Present): number | undefined {
  const ahead = DAYS_AHEAD.get(day)
  if (ahead !== undefined) {
    const today = localTime(timezone, now)
    return Date.UTC(today.year, today.month - 1, today.day + ahead)
  }
  const [year, month, date] = /^(2\d{3})-(\d\d?)-(\d\d?)$/.exec(day)?.slice(1).map(Number) ?? []
  return year && month && date ? midnightOf(year, month, date) : undefined
}
