import { nextRun, type Schedule, startOfSlot } from '@agentdir/directory'
import { messageOf } from '@agentdir/kit'
import { type Context, Time } from 'koishi'
import pLimit from 'p-limit'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { isOnline } from '../../kernel/koishi/bots'
import { type Channel, storageKey } from '../../kernel/koishi/channel'
import type { Engine } from '../../kernel/kernel'
import type { Ending } from '../../kernel/turn/turns'
import { GRACE_MS, plan } from './plan'
import { runSchedule, toRunEnd } from './run'
import { type Claim, type Job, jobKey, type RunEnd, Slots } from '../../kernel/jobs/slots'
import { targetsOf } from './targets'
import type { Visit } from '../../kernel/bindings/visits'

const TICK_MS = 250
const SWEEP_MS = 10 * Time.second
/** After a failure of the database, and for a slot that waits for its bot. */
const RETRY_MS = 15 * Time.second

/** Watches the clock, and runs each slot of each schedule once in each of its channels. */
export class Scheduler {
  readonly slots: Slots
  /** When each schedule next needs a look. A reloaded agent has new ones, which get a look at once. */
  private lookAt = new WeakMap<Schedule, number>()
  private lastTick = 0
  /** The keys of the jobs that are waiting for their turn or running. */
  private readonly busy = new Set<string>()
  private readonly limit: ReturnType<typeof pLimit>

  constructor(
    private readonly ctx: Context,
    private readonly engine: Engine,
    concurrency: number,
  ) {
    this.slots = new Slots(ctx, engine.services.now)
    this.limit = pLimit(concurrency)
  }

  start(): void {
    const { ctx, engine, slots } = this
    const hasJobs = (): boolean => engine.agents.snapshots().some(takesSlots)
    const sweep = (): void => void (hasJobs() && slots.sweep().catch((error) => this.report(error)))
    sweep()
    ctx.setInterval(sweep, SWEEP_MS)
    ctx.setInterval(() => this.tick(), TICK_MS)
    ctx.on('bot-status-updated', () => {
      this.lookAt = new WeakMap()
      ctx.emit('agentdir/changed', 'schedules')
      ctx.emit('agentdir/changed', 'reminders')
    })
    ctx.on('guild-removed', (session) => {
      engine.visits.forgetGuild(session).catch((error) => this.report(error))
    })
    ctx.on('dispose', () => {
      this.limit.clearQueue()
      slots.close()
    })
  }

  /** Runs a schedule now, whatever the clock says. Nothing if it is running already. */
  async runNow(agent: Snapshot, schedule: Schedule, channel: Channel): Promise<RunEnd | undefined> {
    const job = { agent: agent.name, name: schedule.name, channel }
    return this.exclusively(job, () => this.run(job, schedule, this.engine.services.now(), true))
  }

  isBusy(job: Job): boolean {
    return this.busy.has(jobKey(job))
  }

  isPaused(job: Job): boolean {
    return this.engine.settings.get('schedule-pause', jobKey(job))?.paused ?? false
  }

  setPaused(job: Job, paused: boolean): Promise<void> {
    const { settings, services } = this.engine
    return settings.set('schedule-pause', jobKey(job), { paused, at: services.now() })
  }

  /** Does the work if its slot is still free, and records what came of it. */
  async runOnce(job: Job, claim: Claim, work: () => Promise<Ending>): Promise<RunEnd | undefined> {
    const { engine, slots } = this
    const id = await slots.claim(job, claim.slot, claim)
    if (!id) return undefined
    const end = await work().then(toRunEnd, (error: unknown): RunEnd => ({
      outcome: 'failed',
      detail: messageOf(error),
    }))
    // The database may be gone. The next start finds the run without its owner, and records that.
    if (engine.stopped) return { outcome: 'interrupted' }

    await slots.finish(id, end)
    if (end.outcome !== 'done') {
      const { log } = engine.services
      const outcome = log.text(`schedule.outcomes.${end.outcome}`)
      log.warn('schedule', {
        ...job,
        channel: job.channel.channelId,
        outcome,
        detail: end.detail ?? '',
      })
    }
    return end
  }

  /** Holds work back while as many runs are under way as the operator allows. */
  inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.limit(work)
  }

  private tick(): void {
    const now = this.engine.services.now()
    // The clock was set back, so all that was worked out from it is wrong.
    if (now < this.lastTick) this.lookAt = new WeakMap()
    this.lastTick = now

    for (const agent of this.engine.agents.snapshots()) {
      for (const schedule of agent.schedules) {
        if (now < (this.lookAt.get(schedule) ?? 0)) continue
        this.lookAt.set(schedule, nextRun(schedule, now) ?? Infinity)
        this.look(agent, schedule, now).catch((error) => this.retryAfter(error, schedule))
      }
    }
  }

  private async look(agent: Snapshot, schedule: Schedule, now: number): Promise<void> {
    const since = await this.knownSince(agent, schedule, now)
    for (const visit of await targetsOf(this.ctx, this.engine, agent, schedule, since)) {
      const job = { agent: agent.name, name: schedule.name, channel: visit.channel }
      // A slot that comes while the last still runs is settled once that is over.
      if (this.busy.has(jobKey(job))) this.lookAgain(schedule, Time.second)
      const settle = (): Promise<void> =>
        this.settle(job, schedule, Math.max(since, sinceOf(visit, now)), now)
      this.exclusively(job, () => this.limit(settle)).catch((error) =>
        this.retryAfter(error, schedule),
      )
    }
  }

  /** Slots from before a schedule had its present times and reach were never due, so they are not missed. */
  private async knownSince(agent: Snapshot, schedule: Schedule, now: number): Promise<number> {
    const { settings } = this.engine
    const key = storageKey(agent.name, schedule.name)
    const times = timesOf(schedule)
    const known = settings.get('schedule', key)
    if (known?.times === times && known.since <= now) return known.since
    const since = startOfSlot(schedule, now)
    await settings.set('schedule', key, { times, since })
    return since
  }

  /** `now` is when the slot was noticed: waiting behind other channels does not make it late. */
  private async settle(job: Job, noticed: Schedule, since: number, now: number): Promise<void> {
    const { ctx, engine, slots } = this
    const pause = engine.settings.get('schedule-pause', jobKey(job))
    // The agent may have been edited or rebound while this waited.
    const agent = engine.agentFor(job.channel)
    const schedule =
      agent?.name === job.agent && agent.schedules.find(({ name }) => name === job.name)
    if (engine.stopped || pause?.paused || !schedule || timesOf(schedule) !== timesOf(noticed))
      return

    await slots.reopenFuture(job)
    const latest = await slots.latest(job, { manual: false })
    const after = Math.max(since - 1, latest?.slot ?? 0, pause?.at ?? 0)
    const { missed, run, waits } = plan(schedule, {
      after,
      now,
      isOnline: isOnline(ctx, job.channel),
    })
    for (const slot of missed) await slots.claim(job, slot, { end: { outcome: 'missed' } })
    if (waits) this.lookAgain(schedule, schedule.missed === 'skip' ? RETRY_MS : GRACE_MS)
    if (run === undefined) return

    const hold = engine.holds.on(job.channel)
    if (hold) await slots.claim(job, run, { end: { outcome: 'missed', detail: hold.kind } })
    else await this.run(job, schedule, run, false)
  }

  private run(
    job: Job,
    schedule: Schedule,
    slot: number,
    manual: boolean,
  ): Promise<RunEnd | undefined> {
    return this.runOnce(job, { slot, manual }, () =>
      runSchedule(this.engine, job.channel, schedule),
    )
  }

  private async exclusively<T>(job: Job, work: () => Promise<T>): Promise<T | undefined> {
    const key = jobKey(job)
    if (this.busy.has(key)) return undefined
    this.busy.add(key)
    try {
      return await work()
    } finally {
      this.busy.delete(key)
      this.ctx.emit('agentdir/changed', 'schedules')
    }
  }

  private lookAgain(schedule: Schedule, inMs: number): void {
    const soon = this.engine.services.now() + inMs
    this.lookAt.set(schedule, Math.min(soon, this.lookAt.get(schedule) ?? 0))
  }

  private retryAfter(error: unknown, schedule: Schedule): void {
    this.report(error)
    this.lookAgain(schedule, RETRY_MS)
  }

  private report(error: unknown): void {
    this.engine.report('cannot keep the schedules', error)
  }
}

function takesSlots({ schedules, events, reminders }: Snapshot): boolean {
  return Boolean(schedules.length || events.length || reminders)
}

/** All that decides when and where a schedule is due. */
function timesOf({ cron, timezone, direct, channels }: Schedule): string {
  return JSON.stringify([cron, timezone, direct, channels])
}

/** A time in the future comes from a clock that has since been set back. */
function sinceOf({ since }: Visit, now: number): number {
  return since - now > GRACE_MS ? now - GRACE_MS : since
}
