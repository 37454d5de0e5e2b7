import { nextRun } from '@agentdir/directory'
import type { Channel } from '../../kernel/koishi/channel'
import { settleReminder } from '../../features/reminders/fire'
import { runSchedule, toRunEnd } from '../../features/schedules/run'
import { formatTime } from '../../kernel/util/time'
import { Mistake } from './format'
import type { Stage } from './stage'

const MAX_RUNS = 1000

/** Moves the clock, stopping at each schedule and reminder on the way. */
export async function passTime(stage: Stage, channel: Channel, ms: number): Promise<void> {
  const { ctx, engine, recorder } = stage
  const { agent, texts } = stage.options
  const { reminders, confirmations, collaboration } = engine.services
  const end = stage.now + ms
  recorder.add({ kind: 'wait', until: formatTime(agent.timezone, end) })
  if (ms >= confirmations.timeoutMs) {
    for (const pending of confirmations.in(channel)) pending.settle({ outcome: 'expired' })
  }
  if (agent.collaboration && ms >= agent.collaboration.idleMs) collaboration.release(() => true)

  const schedules = agent.schedules.filter(({ direct }) => direct || !channel.direct)
  for (let runs = 0; !engine.stopped; runs++) {
    const from = stage.now
    const times = schedules.map((schedule) => nextRun(schedule, from) ?? Infinity)
    const reminderTimes = (await reminders.dueBy(end)).map(({ dueAt }) => dueAt)
    const next = Math.min(...times, ...reminderTimes.filter((time) => time > from))
    stage.now = Math.min(next, end)
    if (next > end) return
    if (runs === MAX_RUNS) throw new Mistake(['wait'], texts('too-many-runs', { limit: MAX_RUNS }))

    for (const schedule of schedules.filter((_, index) => times[index] === next)) {
      if (engine.holds.on(channel)) break
      const run: { kind: 'schedule'; name: string; error?: string } = {
        kind: 'schedule',
        name: schedule.name,
      }
      recorder.add(run)
      const { outcome, detail } = toRunEnd(await runSchedule(engine, channel, schedule))
      if (outcome !== 'done') run.error = detail ?? outcome
    }
    for (const reminder of await reminders.dueBy(next)) await settleReminder(ctx, engine, reminder)
  }
}
