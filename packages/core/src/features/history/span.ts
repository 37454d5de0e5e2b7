import { parseDuration } from '@agentdir/directory'
import { Time } from 'koishi'
import {
  describeTime,
  localTime,
  midnightOf,
  type Present,
  weekdayOf,
} from '../../kernel/util/time'
import { ToolError } from '../../kernel/util/tool-errors'

export const TIME_FORMS = '"2h", "12:00", "today", "yesterday 20:00" or "2030-01-31"'

/** Both ends are in it. */
export interface Span {
  from: number
  to: number
}

/** What was written: a whole day, a part of one, or a moment. */
interface Period extends Span {
  /** A time of day alone, which was read as today's. */
  isDayOpen?: boolean
}

/** Other ways to write what the patterns below read. */
const SYNONYMS: [RegExp, string][] = [
  [/^(?:since|from|until|on|at) | at(?= )|,| [a-z]+\/[a-z_/]+$|(?<=\d)t(?=\d)/g, ' '],
  [/last night|昨晚/, 'yesterday evening'],
  [/tonight|今晚/, 'today evening'],
  [/今早/, 'today morning'],
  [/this(?= [mae])|今[天日]/, 'today '],
  [/昨[天日]/, 'yesterday '],
  [/早上|早晨|上午/, 'morning '],
  [/中午|midday/, 'noon '],
  [/下午/, 'afternoon '],
  [/晚上/, 'evening '],
  [/凌晨|午夜/, 'midnight '],
  [/this week|[本这]周/, 'monday'],
  [/^(?:the )?(?:last|past) (?=hour|day)/, '1'],
  [/^(?:the )?(?:last|past) week|上周$/, '7d'],
  [/明[天日]/, 'tomorrow '],
  [/点半/, ':30'],
  [/点(?=\d)/, ':'],
  [/点钟?/, ':00'],
]
const AROUND_DURATION = /^(?:-|(?:the )?(?:last|past) |最近|过去)| ago$|[以之]?[前内]$/g
const WITH_OFFSET = /^\d{4}-\d\d-\d\d[t ][\d:.]+(?:z|[+-]\d\d:\d\d)$/
const DAY =
  /^(?:(?:last )?(?<name>tomorrow|today|yesterday|前天|(?:sun|mon|tues|wednes|thurs|fri|satur)day|(?:周|星期)[日天一二三四五六]) ?)?(?:(?:(?<year>\d{4})[-/.年])?(?<month>\d\d?)[-/.月](?<date>\d\d?)[日号]? ?)?/
const TIME =
  /^(?<part>morning|noon|afternoon|evening|midnight)? ?(?:(?<hour>\d\d?)(?::(?<minute>[0-5]?\d)分?(?::[0-5]\d(?:\.\d+)?)?)? ?(?<half>[ap]m)?)?$/
/** Counting back. */
const NAMED_DAYS = ['tomorrow', 'today', 'yesterday', '前天']
/** From which hour to which. */
const PARTS: Record<string, [number, number]> = {
  midnight: [0, 0],
  morning: [0, 12],
  noon: [12, 12],
  afternoon: [12, 18],
  evening: [18, 24],
}

/** Without `from` it has no beginning, and without `to` it ends now. */
export function spanOf(written: { from?: string; to?: string }, present: Present): Span {
  const { timezone, now } = present
  const hint = `It is now ${describeTime(timezone, now)}.`
  function read(end: 'from' | 'to', today: number): Period | undefined {
    const text = written[end]?.normalize('NFKC').trim().toLowerCase()
    const period = text ? periodOf(text, present, today) : undefined
    if (text && !period) throw new ToolError(`write "${end}" like ${TIME_FORMS}. ${hint}`)
    return period
  }

  let first = read('from', now)
  // At one in the morning, "since noon" means yesterday's.
  if (first?.isDayOpen && first.from > now) first = read('from', now - Time.day)
  const from = first?.from ?? -Infinity
  let last = read('to', first?.from ?? now)
  if (last?.isDayOpen && last.to < from) last = read('to', from + Time.day)
  const to = Math.min(last?.to ?? now, now)
  if (from > now) throw new ToolError(`"from" is in the future. ${hint}`)
  if (from > to) throw new ToolError(`"from" must be earlier than "to". ${hint}`)
  return { from, to }
}

/** `openDay` is a moment of the day that a time alone belongs to. */
function periodOf(text: string, present: Present, openDay: number): Period | undefined {
  const { timezone, now } = present
  const moment = (at: number): Period | undefined => (isNaN(at) ? undefined : { from: at, to: at })
  if (text === 'now' || text === '现在') return moment(now)
  if (WITH_OFFSET.test(text)) return moment(Date.parse(text.toUpperCase()))

  const plain = SYNONYMS.reduce((it, [other, usual]) => it.replace(other, usual), inDigits(text))
    .replace(/\s+/g, ' ')
    .trim()
  // A bare number would be seconds, where a model means an hour of the day.
  const ago = /\p{L}/u.test(plain) ? parseDuration(plain.replace(AROUND_DURATION, '')) : undefined
  if (ago !== undefined) return moment(Math.max(now - ago, 0))

  const day = DAY.exec(plain)
  const isDayOpen = !day?.[0]
  const midnight = dateOf(day?.groups ?? {}, { timezone, now: isDayOpen ? openDay : now })
  const time = TIME.exec(plain.slice(day?.[0].length))?.groups
  const minutes = plain && time && minutesOf(time)
  if (midnight === undefined || !minutes) return undefined
  const at = (minute: number): number => inZone(timezone, midnight + minute * Time.minute)
  const [start, end] = minutes
  return { from: at(start), to: at(Math.max(end, start + 1)) - 1, isDayOpen }
}

/** Writes the Chinese numbers of hours and days, such as 十二点 and 两小时, in digits. */
function inDigits(text: string): string {
  return text.replace(/(?<![周期])[十一二两三四五六七八九]{1,3}/g, (number) => {
    const digit = (it = ''): number =>
      '一二三四五六七八九'.indexOf(it.replace('两', '二') || '-') + 1
    const [tens, ones] = number.split('十')
    return String(ones === undefined ? digit(tens) : (digit(tens) || 1) * 10 + digit(ones))
  })
}

/** From which minute of the day to which. */
function minutesOf(time: Partial<Record<string, string>>): [number, number] | undefined {
  const { part = '', hour, minute = 0, half } = time
  const [first, last] = PARTS[part] ?? [0, 24]
  if (!hour) return [first * 60, last * 60]
  const written = Number(hour)
  if (written > 24) return undefined
  const isLate = half === 'pm' || (first >= 12 && written < (part === 'noon' ? 6 : 12))
  const hours = half || isLate ? (written % 12) + (isLate ? 12 : 0) : written
  const start = hours * 60 + Number(minute)
  return [start, start]
}

/** A day of the calendar, as its midnight in UTC. A weekday or a date without a year is the latest. */
function dateOf(day: Partial<Record<string, string>>, present: Present): number | undefined {
  const { name = 'today', year, month, date } = day
  const local = localTime(present.timezone, present.now)
  const today = Date.UTC(local.year, local.month - 1, local.day)
  if (month) {
    const isAhead = Date.UTC(local.year, Number(month) - 1, Number(date)) > today
    return midnightOf(Number(year ?? local.year - Number(isAhead)), Number(month), Number(date))
  }
  if (NAMED_DAYS.includes(name)) return today - (NAMED_DAYS.indexOf(name) - 1) * Time.day
  return today - ((local.weekday - weekdayOf(name) + 7) % 7) * Time.day
}

/** The moment at which a zone's clock shows what UTC's shows at `shown`. */
function inZone(timezone: string, shown: number): number {
  function corrected(guess: number): number {
    const { year, month, day, hour, minute } = localTime(timezone, guess)
    return guess + shown - Date.UTC(year, month - 1, day, hour, minute)
  }
  // Twice, in case the clocks change between the first guess and the answer.
  return corrected(corrected(shown))
}
