import type { Will } from '@agentdir/directory'
import { localTime } from '../util/time'

const MINUTES_PER_HOUR = 60

/** Whether the zone's clocks show a time from `from` up to, but not including, `to`. */
export function isQuiet(hours: Will['quietHours'], timeZone: string, now: number): boolean {
  if (!hours) return false
  const { from, to } = hours
  const { hour, minute } = localTime(timeZone, now)
  const minutes = hour * MINUTES_PER_HOUR + minute
  return from <= to ? minutes >= from && minutes < to : minutes >= from || minutes < to
}
