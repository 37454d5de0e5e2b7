import { nextRun, type Schedule } from '@agentdir/directory'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { refusal } from '../../kernel/api/refusal'
import { type Obstacle, obstacleIn } from '../../kernel/koishi/bots'
import { type Channel, channelKey } from '../../kernel/koishi/channel'
import type { Engine } from '../../kernel/kernel'
import type { Job } from '../../kernel/jobs/slots'
import { targetsOf } from './targets'
import type { Paging, TaskPage } from '../../kernel/jobs/paging'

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

/** Only the wanted part is looked into, since each schedule costs several queries. */
export async function listSchedules(
  engine: Engine,
  { filter, offset, limit }: Paging,
): Promise<TaskPage<ScheduleState>> {
  const all = engine.agents
    .snapshots()
    .filter(({ name }) => !filter.agent || name === filter.agent)
    .flatMap((agent) => agent.schedules.map((schedule) => ({ agent, schedule })))
  const wanted = all.slice(offset, offset + limit)
  const items = wanted.map(({ agent, schedule }) => stateOf(engine, agent, schedule))
  return { items: await Promise.all(items), total: all.length }
}

export async function findJob(
  engine: Engine,
  { agent: agentName, name, target }: ScheduleRef,
): Promise<{ agent: Snapshot; schedule: Schedule; job: Job }> {
  const agent = engine.agents.get(agentName)?.snapshot
  const schedule = agent?.schedules.find((candidate) => candidate.name === name)
  const jobs = agent && schedule ? await jobsOf(engine, agent, schedule) : []
  const job = jobs.find(({ channel }) => channelKey(channel) === target)
  if (!agent || !schedule || !job) throw refusal('no-schedule', { agent: agentName, name })
  return { agent, schedule, job }
}

async function stateOf(
  engine: Engine,
  agent: Snapshot,
  schedule: Schedule,
): Promise<ScheduleState> {
  const { scheduler, services } = engine
  const { name, cron, timezone, prompt, script } = schedule
  const targets = (await jobsOf(engine, agent, schedule)).map((job) => ({
    key: channelKey(job.channel),
    channel: job.channel,
    paused: scheduler.isPaused(job),
    running: scheduler.isBusy(job),
    obstacle: obstacleIn(engine, job.channel),
  }))
  targets.sort((a, b) => a.key.localeCompare(b.key))
  const next = nextRun(schedule, services.now())
  return { agent: agent.name, name, cron, timezone, prompt, script, next, targets }
}

async function jobsOf(engine: Engine, agent: Snapshot, schedule: Schedule): Promise<Job[]> {
  const visits = await targetsOf(engine.services.ctx, engine, agent, schedule, 0)
  return visits.map(({ channel }) => ({ agent: agent.name, name: schedule.name, channel }))
}
