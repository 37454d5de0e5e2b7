import { type Recurrence, runsBetween, type Schedule } from '@agentdir/directory'
import { Time } from 'koishi'
import { GRACE_MS } from '../../kernel/jobs/clock'

/** After a long absence, only this many of the latest missed slots are recorded. */
const MAX_MISSED = 100

export interface Plan {
  /** Oldest first. */
  missed: number[]
  run?: number
  /** Whether a slot is left open, for when the bot is back. */
  waits: boolean
}

/**
 * What to do about a job's slots since `after`. Only the latest can run: catching up on them all
 * would flood the channel.
 */
export function plan(
  schedule: Recurrence & Pick<Schedule, 'missed'>,
  { after, now, isOnline }: { after: number; now: number; isOnline: boolean },
): Plan {
  const slots = latestSlots(schedule, after, now)
  const latest = slots.at(-1)
  if (latest === undefined) return { missed: [], waits: false }
  if (now - latest > GRACE_MS && schedule.missed === 'skip') return { missed: slots, waits: false }
  return { missed: slots.slice(0, -1), run: isOnline ? latest : undefined, waits: !isOnline }
}

/** Looks back in growing steps, since a week of a frequent cron would take minutes to walk. */
function latestSlots(recurrence: Recurrence, after: number, now: number): number[] {
  for (let span = Time.minute; ; span *= 4) {
    const from = Math.max(after + 1, now - span)
    const slots = [...runsBetween(recurrence, from, now + 1)]
    if (from === after + 1 || slots.length > MAX_MISSED) return slots.slice(-MAX_MISSED - 1)
  }
}
