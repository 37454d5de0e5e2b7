import { Time } from 'koishi'

type Parts = Record<string, string>

/** What a written time is relative to. */
export interface Present {
  timezone: string
  now: number
}

const WEEKDAYS = ['sunday', 'monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday']
const CHINESE_WEEKDAY = /^(?:周|星期|礼拜)([日天一二三四五六])$/

/** Each zone's format, which is slow to make and to use, and what it gave last. */
const zones = new Map<string, { format: Intl.DateTimeFormat; minute: number; parts: Parts }>()

function formatFor(timeZone: string): Intl.DateTimeFormat {
  return new Intl.DateTimeFormat('en-US', {
    timeZone,
    weekday: 'long',
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
    timeZoneName: 'longOffset',
  })
}

function partsOf(timeZone: string, time: number): Parts {
  const minute = Math.floor(time / Time.minute)
  const latest = zones.get(timeZone)
  if (latest?.minute === minute) return latest.parts
  const format = latest?.format ?? formatFor(timeZone)
  const parts = Object.fromEntries(format.formatToParts(time).map((it) => [it.type, it.value]))
  zones.set(timeZone, { format, minute, parts })
  return parts
}

/** The date in a zone, as `YYYY-MM-DD`. */
export function dayIn(timeZone: string, time: number): string {
  const { year, month, day } = partsOf(timeZone, time)
  return `${year}-${month}-${day}`
}

export function daysBefore(day: string, count: number): string {
  return new Date(Date.parse(day) - count * Time.day).toISOString().slice(0, 10)
}

/** A day of the calendar as its midnight in UTC, if there is such a day. January is 1. */
export function midnightOf(year: number, month: number, day: number): number | undefined {
  const midnight = Date.UTC(year, month - 1, day)
  // Date takes February 30 for a day in March.
  return new Date(midnight).getUTCMonth() === month - 1 ? midnight : undefined
}

/** Reads `friday`, `fri` or `周五`. Sunday is 0, and -1 is no weekday. */
export function weekdayOf(day: string): number {
  const chinese = CHINESE_WEEKDAY.exec(day)?.[1]
  if (chinese) return '日一二三四五六天'.indexOf(chinese) % 7
  return WEEKDAYS.findIndex((name) => name === day || name.slice(0, 3) === day)
}

/** For the model. */
export function describeDate(timeZone: string, time: number): string {
  const { weekday, year, month, day, timeZoneName } = partsOf(timeZone, time)
  return `Today is ${weekday}, ${year}-${month}-${day} (${timeZone}, ${timeZoneName}).`
}

/** For the model, which can then tell whether it got the day of the week right. */
export function describeTime(timeZone: string, time: number): string {
  return `${partsOf(timeZone, time).weekday} ${formatTime(timeZone, time)}`
}

/** What a zone's clock and calendar show. January is 1, and Sunday is 0. */
export function localTime(
  timeZone: string,
  time: number,
): Record<'year' | 'month' | 'day' | 'weekday' | 'hour' | 'minute', number> {
  const parts = partsOf(timeZone, time)
  const date = { year: Number(parts.year), month: Number(parts.month), day: Number(parts.day) }
  const weekday = new Date(Date.UTC(date.year, date.month - 1, date.day)).getUTCDay()
  return { ...date, weekday, hour: Number(parts.hour), minute: Number(parts.minute) }
}

/** For people, in any language: `2026-03-01 09:00 Asia/Shanghai`. */
export function formatTime(timeZone: string, time: number): string {
  const { year, month, day, hour, minute } = partsOf(timeZone, time)
  return `${year}-${month}-${day} ${hour}:${minute} ${timeZone}`
}
