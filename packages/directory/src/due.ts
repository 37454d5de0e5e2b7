import { Cron } from 'croner'
import type { Agent, DueSchedule } from './agent'
import type { Schedule } from './blocks/schedules'
import { MINUTE, SECOND } from './duration'

/** A cron in a zone. Schedules have one, and so can anything else that recurs. */
export type Recurrence = Pick<Schedule, 'cron' | 'timezone'>

const crons = new WeakMap<Recurrence, Cron>()

/** The first run after a time, in milliseconds. Nothing for a date that never comes. */
export function nextRun(recurrence: Recurrence, after: number): number | undefined {
  const cron = crons.get(recurrence) ?? new Cron(recurrence.cron, { timezone: recurrence.timezone })
  crons.set(recurrence, cron)

  // In the hour that comes twice, croner may answer with the first one, which is already past.
  for (let from = after; ; from += MINUTE) {
    const run = cron.nextRun(new Date(from))?.getTime()
    if (run === undefined || run > after) return run
  }
}

/** The runs from `from` up to, but not including, `to`. */
export function* runsBetween(recurrence: Recurrence, from: number, to: number): Generator<number> {
  let run = nextRun(recurrence, from - 1)
  while (run !== undefined && run < to) {
    yield run
    run = nextRun(recurrence, run)
  }
}

/** The start of the minute that a time is in; for a cron with seconds, of the second. */
export function startOfSlot({ cron }: Recurrence, time: number): number {
  const length = cron.split(' ').length === 6 ? SECOND : MINUTE
  return Math.floor(time / length) * length
}

/** The key under which a schedule's runs keep their own history. */
export function sessionKeyOf({ name }: Schedule): string {
  return `schedule:${name}`
}

/** Freezes an agent's data and gives it `due`, which stays out of its JSON. */
export function withDue<Data extends Omit<Agent, 'due'>>(data: Data): Data & Agent {
  function due(now: Date | number): DueSchedule[] {
    return data.schedules.flatMap((schedule) => {
      const slot = startOfSlot(schedule, Number(now))
      if (nextRun(schedule, slot - 1) !== slot) return []
      const { name, prompt, script } = schedule
      return { name, sessionKey: sessionKeyOf(schedule), ...(script ? { script } : { prompt }) }
    })
  }
  return Object.freeze(Object.defineProperty({ ...data }, 'due', { value: due })) as Data & Agent
}
