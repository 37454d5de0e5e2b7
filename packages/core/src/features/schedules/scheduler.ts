import { nextRun, type Schedule, sessionKeyOf, startOfSlot } from '@agentdir/directory'
import { type Context, Time } from 'koishi'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { Visit } from '../../kernel/bindings/visits'
import { GRACE_MS, type Timer } from '../../kernel/jobs/clock'
import { type Job, type RunEnd } from '../../kernel/jobs/store'
import type { Kernel } from '../../kernel/kernel'
import { isOnline } from '../../kernel/koishi/bots'
import { type Channel, storageKey } from '../../kernel/koishi/channel'
import type { SettingsOf } from '../../kernel/koishi/settings'
import { plan } from './plan'
import { type TargetParts, targetsOf } from '../../kernel/jobs/targets'

/** After a failure of the database, and for a slot that waits for its bot. */
const RETRY_MS = 15 * Time.second

export type ScheduleParts = TargetParts &
  Pick<Kernel, 'log' | 'lifetime' | 'settings' | 'agents' | 'holds' | 'runs'>

/** When and where a schedule is due, and since when that has been so. */
interface Times {
  times: string
  since: number
}

/** Runs each slot of each schedule once in each of its channels. */
export class Scheduler implements Timer {
  readonly name = 'schedules'
  readonly everyMs = 250
  /** When each schedule next needs a look. A reloaded agent has new ones, which get a look at once. */
  private lookAt = new WeakMap<Schedule, number>()
  private lastTick = 0
  /** The keys of the jobs whose slots are being looked at, which may find none due. */
  private readonly settling = new Set<string>()
  private readonly running = new Set<string>()
  /** By agent and schedule. */
  private readonly times: SettingsOf<Times>
  /** By job. Slots from before it was resumed are not missed. */
  private readonly pauses: SettingsOf<{ paused: boolean; at: number }>

  constructor(
    private readonly ctx: Context,
    private readonly parts: ScheduleParts,
  ) {
    this.times = parts.settings.open('schedule', 'schedules')
    this.pauses = parts.settings.open('schedule-pause', 'schedules')
    ctx.on('bot-status-updated', () => {
      this.lookAt = new WeakMap()
      ctx.emit('agentdir/changed', 'schedules')
    })
  }

  async fire(only?: Channel): Promise<void> {
    if (!only) return this.tick()
    // A test's channel stands for any that a schedule names.
    const now = this.parts.now()
    for (const { job, schedule } of this.jobsIn(only)) {
      const isHeld = this.isPaused(job) || this.parts.holds.on(only)
      if (!isHeld && nextRun(schedule, now - 1) === now) await this.run(job, schedule, now, false)
    }
  }

  upcoming(from: number, channel: Channel): number[] {
    return this.jobsIn(channel).flatMap(({ schedule }) => nextRun(schedule, from) ?? [])
  }

  /** Runs a schedule now, whatever the clock says. Nothing if it is running already. */
  async runNow(job: Job, schedule: Schedule): Promise<RunEnd | undefined> {
    return this.isBusy(job) ? undefined : this.run(job, schedule, this.parts.now(), true)
  }

  isBusy(job: Job): boolean {
    return this.running.has(this.parts.runs.store.keyOf(job))
  }

  isPaused(job: Job): boolean {
    return this.pauses.get(this.parts.runs.store.keyOf(job))?.paused ?? false
  }

  setPaused(job: Job, paused: boolean): Promise<void> {
    return this.pauses.set(this.parts.runs.store.keyOf(job), { paused, at: this.parts.now() })
  }

  private jobsIn(channel: Channel): { job: Job; schedule: Schedule }[] {
    const { name: agent = '', schedules = [] } = this.parts.bindings.agentFor(channel) ?? {}
    return schedules
      .filter(({ direct }) => direct || !channel.direct)
      .map((schedule) => ({ job: { agent, name: schedule.name, channel }, schedule }))
  }

  private tick(): void {
    const now = this.parts.now()
    // The clock was set back, so all that was worked out from it is wrong.
    if (now < this.lastTick) this.lookAt = new WeakMap()
    this.lastTick = now

    for (const agent of this.parts.agents.snapshots()) {
      for (const schedule of agent.schedules) {
        if (now < (this.lookAt.get(schedule) ?? 0)) continue
        this.lookAt.set(schedule, nextRun(schedule, now) ?? Infinity)
        this.look(agent, schedule, now).catch((error) => this.retryAfter(error, schedule))
      }
    }
  }

  private async look(agent: Snapshot, schedule: Schedule, now: number): Promise<void> {
    const since = await this.knownSince(agent, schedule, now)
    for (const visit of await targetsOf(this.ctx, this.parts, agent, schedule, since)) {
      const job = { agent: agent.name, name: schedule.name, channel: visit.channel }
      // A slot that comes while the last still runs is settled once that is over.
      if (this.settling.has(this.parts.runs.store.keyOf(job))) this.lookAgain(schedule, Time.second)
      const settle = (): Promise<void> =>
        this.settle(job, schedule, Math.max(since, sinceOf(visit, now)), now)
      this.exclusively(job, () => this.parts.runs.queue(settle)).catch((error) =>
        this.retryAfter(error, schedule),
      )
    }
  }

  /** Slots from before a schedule had its present times and reach were never due, so they are not missed. */
  private async knownSince(agent: Snapshot, schedule: Schedule, now: number): Promise<number> {
    const key = storageKey(agent.id, schedule.name)
    const times = timesOf(schedule)
    const holds = (known?: Times): known is Times => known?.times === times && known.since <= now
    const fresh = { times, since: startOfSlot(schedule, now) }
    // A later look, here or in another process, must not move the start past slots that were due.
    if (!holds(this.times.get(key))) await this.times.setUnless(key, fresh, holds)
    const known = this.times.get(key)
    return holds(known) ? known.since : fresh.since
  }

  /** `now` is when the slot was noticed: waiting behind other channels does not make it late. */
  private async settle(job: Job, noticed: Schedule, since: number, now: number): Promise<void> {
    const { bindings, holds, runs, lifetime } = this.parts
    const { store } = runs
    const pause = this.pauses.get(this.parts.runs.store.keyOf(job))
    // The agent may have been edited or rebound while this waited.
    const agent = bindings.agentFor(job.channel)
    const schedule =
      agent?.name === job.agent && agent.schedules.find(({ name }) => name === job.name)
    if (lifetime.aborted || pause?.paused || !schedule || timesOf(schedule) !== timesOf(noticed))
      return

    await store.reopenFuture(job)
    const latest = await store.latest(job, { manual: false })
    const after = Math.max(since - 1, latest?.slot ?? 0, pause?.at ?? 0)
    const { missed, run, waits } = plan(schedule, {
      after,
      now,
      isOnline: isOnline(this.ctx, job.channel),
    })
    for (const slot of missed) await store.claim(job, slot, { end: { outcome: 'missed' } })
    if (waits) this.lookAgain(schedule, schedule.missed === 'skip' ? RETRY_MS : GRACE_MS)
    if (run === undefined) return

    const hold = holds.on(job.channel)
    if (hold) await store.claim(job, run, { end: { outcome: 'missed', detail: hold.kind } })
    else if (this.isBusy(job)) this.lookAgain(schedule, Time.second)
    else await this.run(job, schedule, run, false)
  }

  private async run(
    job: Job,
    schedule: Schedule,
    slot: number,
    manual: boolean,
  ): Promise<RunEnd | undefined> {
    const { runs } = this.parts
    const { name, prompt, script, context } = schedule
    const history = context === 'channel' ? undefined : sessionKeyOf(schedule)
    this.running.add(this.parts.runs.store.keyOf(job))
    try {
      return await runs.once(job, { slot, manual }, () =>
        runs.act(job.channel, { origin: 'schedule', name }, { prompt, script, history }),
      )
    } finally {
      this.running.delete(this.parts.runs.store.keyOf(job))
      this.ctx.emit('agentdir/changed', 'schedules')
    }
  }

  private async exclusively(job: Job, work: () => Promise<void>): Promise<void> {
    const key = this.parts.runs.store.keyOf(job)
    if (this.settling.has(key)) return
    this.settling.add(key)
    try {
      await work()
    } finally {
      this.settling.delete(key)
      this.ctx.emit('agentdir/changed', 'schedules')
    }
  }

  private lookAgain(schedule: Schedule, inMs: number): void {
    const soon = this.parts.now() + inMs
    this.lookAt.set(schedule, Math.min(soon, this.lookAt.get(schedule) ?? 0))
  }

  private retryAfter(error: unknown, schedule: Schedule): void {
    this.parts.log.report('cannot keep the schedules', error)
    this.lookAgain(schedule, RETRY_MS)
  }
}

/** All that decides when and where a schedule is due. */
function timesOf({ cron, timezone, direct, channels }: Schedule): string {
  return JSON.stringify([cron, timezone, direct, channels])
}

/** A time in the future comes from a clock that has since been set back. */
function sinceOf({ since }: Visit, now: number): number {
  return since - now > GRACE_MS ? now - GRACE_MS : since
}
