import { nextRun, type Schedule } from '@agentdir/directory'
import type { Context } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Obstacle } from '../../kernel/bindings/holds'
import type { Visit } from '../../kernel/bindings/visits'
import {
  type Paging,
  pagingOf,
  requireType,
  type TaskPage,
  type TaskQuery,
} from '../../kernel/jobs/paging'
import type { Job } from '../../kernel/jobs/store'
import { type Channel, channelKey } from '../../kernel/koishi/channel'
import { refusalsIn } from '../../kernel/locales'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import type { ScheduleParts, Scheduler } from './scheduler'
import { isMeantFor, targetsOf } from '../../kernel/jobs/targets'

const refusal = refusalsIn({ enUS, zhCN })

type Parts = ScheduleParts & { ctx: Context; scheduler: Scheduler }

/** Names one schedule in one channel. */
export interface ScheduleRef {
  agent: string
  name: string
  /** The `key` of one of its targets. */
  target: string
}

/** A channel that a schedule runs in. */
export interface ScheduleTarget {
  key: string
  channel: Channel
  paused: boolean
  /** Whether a run is under way in this process, or waits for its turn. */
  running: boolean
  obstacle?: Obstacle
}

/** A schedule, and where it runs. */
export interface ScheduleState extends Pick<
  Schedule,
  'name' | 'cron' | 'timezone' | 'prompt' | 'script'
> {
  agent: string
  /** In milliseconds. Absent if it is never due. */
  next?: number
  targets: ScheduleTarget[]
}

/** The schedules' part of `ctx.agentdir.tasks`. */
export interface SchedulesApi {
  /** By agent, each with its next time and its channels. */
  schedules(query?: TaskQuery): Promise<TaskPage<ScheduleState>>
  /** Resolves once the run has been set off. `runs` tells what comes of it. */
  runSchedule(ref: ScheduleRef): Promise<void>
  /** In one channel. The times that pass meanwhile are not made up for. */
  setSchedulePaused(ref: ScheduleRef, paused: boolean): Promise<void>
}

export function schedulesApi(parts: Parts): SchedulesApi {
  const { scheduler, holds, log } = parts
  return {
    schedules: async (query) => listSchedules(parts, pagingOf(query)),
    async runSchedule(ref) {
      const { schedule, job } = await findJob(parts, ref)
      if (scheduler.isBusy(job)) throw refusal('busy')
      holds.requireClear(job.channel)
      scheduler.runNow(job, schedule).catch((error) => log.report('cannot run a schedule', error))
    },
    async setSchedulePaused(ref, paused) {
      requireType('boolean', { paused })
      await scheduler.setPaused((await findJob(parts, ref)).job, paused)
    },
  }
}

/** Only the wanted part is looked into, since each schedule costs several queries. */
async function listSchedules(
  parts: Parts,
  { filter, offset, limit }: Paging,
): Promise<TaskPage<ScheduleState>> {
  const all = parts.agents
    .snapshots()
    .filter(({ name }) => !filter.agent || name === filter.agent)
    .flatMap((agent) => agent.schedules.map((schedule) => ({ agent, schedule })))
  const wanted = all.slice(offset, offset + limit)
  const items = wanted.map(({ agent, schedule }) => stateOf(parts, agent, schedule))
  return { items: await Promise.all(items), total: all.length }
}

async function findJob(
  parts: Parts,
  { agent: agentName, name, target }: ScheduleRef,
): Promise<{ schedule: Schedule; job: Job }> {
  const agent = parts.agents.get(agentName)?.snapshot
  const schedule = agent?.schedules.find((candidate) => candidate.name === name)
  const jobs = agent && schedule ? await jobsOf(parts, agent, schedule) : []
  const job = jobs.find(({ channel }) => channelKey(channel) === target)
  if (!schedule || !job) throw refusal('no-schedule', { agent: agentName, name })
  return { schedule, job }
}

async function stateOf(parts: Parts, agent: Snapshot, schedule: Schedule): Promise<ScheduleState> {
  const { scheduler, holds, now } = parts
  const { name, cron, timezone, prompt, script } = schedule
  const targets = (await jobsOf(parts, agent, schedule)).map((job) => ({
    key: channelKey(job.channel),
    channel: job.channel,
    paused: scheduler.isPaused(job),
    running: scheduler.isBusy(job),
    obstacle: holds.obstacleIn(job.channel),
  }))
  targets.sort((a, b) => a.key.localeCompare(b.key))
  const next = nextOf(schedule, now())
  return { agent: agent.name, name, cron, timezone, prompt, script, next, targets }
}

async function jobsOf(parts: Parts, agent: Snapshot, schedule: Schedule): Promise<Job[]> {
  const visits = await targetsOf(parts.ctx, parts, agent, schedule, 0)
  return visits.map(({ channel }) => ({ agent: agent.name, name: schedule.name, channel }))
}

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
export function outlookOf(parts: Parts, agent: Snapshot, visits: Visit[]): ScheduleOutlook[] {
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
