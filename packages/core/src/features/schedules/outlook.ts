import { nextRun, type Schedule } from '@agentdir/directory'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Visit } from '../../kernel/bindings/visits'
import type { ScheduleParts, Scheduler } from './scheduler'
import { isMeantFor } from './targets'

/** When a schedule is due next, and whether it has anywhere to run. */
export interface ScheduleOutlook {
  name: string
  cron: string
  /** The agent's, unless the schedule has its own. */
  timezone: string
  /** Absent for a date that never comes. */
  next?: number
  /** In how many channels it will run. */
  channels: number
  /** In how many more it would, were it or the agent not paused there. */
  paused: number
}

/** Reading a cron in a time zone is slow, and a page asks about every agent. */
const upcoming = new WeakMap<Schedule, { from: number; next?: number }>()

function nextOf(schedule: Schedule, now: number): number | undefined {
  const known = upcoming.get(schedule)
  if (known && known.from <= now && now < (known.next ?? Infinity)) return known.next
  const next = nextRun(schedule, now)
  upcoming.set(schedule, { from: now, next })
  return next
}

/** The soonest first. */
export function outlookOf(
  parts: ScheduleParts & { scheduler: Scheduler },
  agent: Snapshot,
  visits: Visit[],
): ScheduleOutlook[] {
  const { scheduler, holds, bindings, now } = parts
  const served = visits.filter(({ channel }) => bindings.find(channel)?.agent === agent.name)

  const outlooks = agent.schedules.map((schedule) => {
    const { name, cron, timezone } = schedule
    const reached = served.filter((visit) => isMeantFor(parts, visit, schedule))
    const paused = reached.filter(
      ({ channel }) =>
        holds.on(channel)?.kind === 'paused' ||
        scheduler.isPaused({ agent: agent.name, name, channel }),
    ).length
    const next = nextOf(schedule, now())
    return { name, cron, timezone, next, channels: reached.length - paused, paused }
  })
  return outlooks.sort((a, b) => (a.next ?? Number.MAX_VALUE) - (b.next ?? Number.MAX_VALUE))
}
