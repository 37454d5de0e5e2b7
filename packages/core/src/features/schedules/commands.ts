import { nextRun, type Schedule } from '@agentdir/directory'
import { type Argv, type Context, type Element, h, type Session } from 'koishi'
import { meant } from '../../kernel/chat/typing'
import {
  forChatAdmins,
  forOperators,
  joinLines,
  type Line,
  sessionOf,
} from '../../kernel/commands/reply'
import type { Job, RunEnd } from '../../kernel/jobs/store'
import type { Kernel } from '../../kernel/kernel'
import { channelOf } from '../../kernel/koishi/channel'
import { formatTime } from '../../kernel/util/time'
import type { Scheduler } from './scheduler'
import { reaches, type TargetParts } from '../../kernel/jobs/targets'

type Parts = TargetParts & Pick<Kernel, 'threads' | 'runs'> & { scheduler: Scheduler }

interface Chosen {
  session: Session
  schedule: Schedule
  job: Job
}

/** `agentdir.schedule.list`, `.run`, `.pause` and `.resume`. Each is about this channel alone. */
export function registerScheduleCommands(ctx: Context, parts: Parts): void {
  /** An action on the schedule that the command names. */
  function onSchedule(act: (chosen: Chosen) => Promise<Element[]>) {
    return async (argv: Argv, name = ''): Promise<Element[]> => {
      const all = schedulesIn(sessionOf(argv), parts)
      const known = all.map(({ schedule }) => schedule.name)
      const chosen = all[known.indexOf(meant(name, known))]
      if (chosen) return act(chosen)
      const names = known.join(', ') || '-'
      return sessionOf(argv).i18n('agentdir.schedule.unknown', { names })
    }
  }

  const setPaused = (paused: boolean) =>
    onSchedule(async (chosen) => {
      await parts.scheduler.setPaused(chosen.job, paused)
      return scheduleLine(parts, chosen)
    })

  for (const name of ['agentdir.schedule', 'agentdir.schedule.list']) {
    ctx.command(name, forChatAdmins()).action((argv) => list(sessionOf(argv), parts))
  }
  ctx.command('agentdir.schedule.pause <name:text>', forChatAdmins()).action(setPaused(true))
  ctx.command('agentdir.schedule.resume <name:text>', forChatAdmins()).action(setPaused(false))
  // For operators, because the run has the schedule's rights and not the caller's.
  ctx.command('agentdir.schedule.run <name:text>', forOperators()).action(
    onSchedule(async ({ session, schedule, job }) => {
      const end = await parts.scheduler.runNow(job, schedule)
      return end
        ? [h.text(`${schedule.name}: `), ...outcomeOf(session, end.outcome)]
        : session.i18n('.busy')
    }),
  )
}

function schedulesIn(session: Session, parts: Parts): Chosen[] {
  const channel = parts.threads.withParent(channelOf(session))
  const agent = parts.bindings.agentFor(channel)
  if (!agent) return []
  return agent.schedules.map((schedule) => {
    return { session, schedule, job: { agent: agent.name, name: schedule.name, channel } }
  })
}

async function list(session: Session, parts: Parts): Promise<Element[]> {
  await parts.runs.store.sweep()
  const lines = await Promise.all(
    schedulesIn(session, parts).map((chosen) => scheduleLine(parts, chosen)),
  )
  return lines.length > 0 ? joinLines(lines) : session.i18n('agentdir.schedule.none')
}

async function scheduleLine(parts: Parts, { session, schedule, job }: Chosen): Promise<Line> {
  const { name, cron, timezone } = schedule
  const next = nextRun(schedule, parts.now())
  const isPaused = parts.scheduler.isPaused(job)
  const inactive = isPaused ? 'paused' : !(await reaches(parts, job, schedule)) && 'elsewhere'
  const state = inactive || (next === undefined ? 'never' : 'next')
  const line = session.i18n(`agentdir.schedule.${state}`, {
    name,
    cron,
    time: next && formatTime(timezone, next),
  })

  const last = await parts.runs.store.latest(job)
  if (!last) return line
  const params = {
    time: formatTime(timezone, last.slot),
    outcome: outcomeOf(session, last.outcome),
  }
  return [...line, ...session.i18n('agentdir.schedule.last', params)]
}

/** Without the detail, which may hold a provider's error. That is in the log. */
function outcomeOf(session: Session, outcome: RunEnd['outcome'] | 'running'): Element[] {
  return session.i18n(`agentdir.schedule.outcomes.${outcome}`)
}
