import { type Obstacle, obstacleIn } from '../koishi/bots'
import type { Caller, Channel } from '../koishi/channel'
import type { Engine } from '../kernel'
import type { TurnRecord } from '../ledger/records'
import { fireNow, obstacleTo, REMINDER_JOB } from '../../features/reminders/fire'
import type { Reminder } from '../../features/reminders/store'
import type { RunRow } from '../jobs/slots'
import { pagingOf, requireType, type TaskPage, type TaskQuery } from '../jobs/paging'
import { findJob, listSchedules, type ScheduleRef, type ScheduleState } from '../../features/schedules/api'
import type { Turn } from '../turn/turn'
import { refusal } from './refusal'

export type { ScheduleTarget } from '../../features/schedules/api'
export type { Obstacle, ScheduleRef, ScheduleState, TaskPage, TaskQuery }

/** A turn that is running in this process. */
export interface RunningTurn {
  /** Also that of its record in the ledger. */
  id: string
  agent: string
  channel: Channel
  caller?: Caller
  origin: TurnRecord['origin']
  startedAt: number
  /** Whether it has been told to stop. */
  stopping: boolean
}

/** A call that waits for a person's yes. */
export interface OpenConfirmation {
  id: string
  turn: RunningTurn
  tool: string
  input: unknown
  /** The number that the chat was given. */
  code: string
  expiresAt: number
}

/** A reminder that is still to come. */
export interface ReminderState extends Omit<Reminder, 'place' | 'failures'> {
  /** Why it could not be sent now. */
  obstacle?: Obstacle | 'unserved'
}

/** One run of a schedule, an event or a reminder. `channel` is `<platform>:<id>`. */
export interface TaskRun extends Omit<RunRow, 'job' | 'owner' | 'aliveAt' | 'name'> {
  /** Of the schedule or event. Absent for a reminder. */
  name?: string
}

/** `ctx.agentdir.tasks`: what is running, what waits for a person, and what is still to come. */
export class TasksApi {
  constructor(private readonly engine: Engine) {}

  /** Oldest first. */
  turns(): RunningTurn[] {
    return this.engine.turns.list().map(describeTurn)
  }

  /** Ends a turn as `agentdir.stop` would. It throws if the turn is over. */
  stop(id: string): void {
    if (!this.engine.turns.stop(id)) throw refusal('no-turn')
  }

  /** Oldest first. */
  confirmations(): OpenConfirmation[] {
    const open = this.engine.services.confirmations.list()
    return open.map(({ id, turn, tool, input, code, expiresAt }) => {
      return { id, turn: describeTurn(turn), tool, input, code, expiresAt }
    })
  }

  /** Answers in place of whoever was asked. The chat is told, and the ledger names `by`. */
  async settle(id: string, approved: boolean, by: Caller): Promise<void> {
    requireType('boolean', { approved })
    const found = await this.engine.services.confirmations.settleFromOutside(id, approved, by)
    if (!found) throw refusal('no-confirmation')
  }

  /** By agent, each with its next time and its channels. */
  async schedules(query?: TaskQuery): Promise<TaskPage<ScheduleState>> {
    return listSchedules(this.engine, pagingOf(query))
  }

  /** Resolves once the run has been set off. `runs` tells what comes of it. */
  async runSchedule(ref: ScheduleRef): Promise<void> {
    const { engine } = this
    const { agent, schedule, job } = await findJob(engine, ref)
    const obstacle = engine.scheduler.isBusy(job) ? 'busy' : obstacleIn(engine, job.channel)
    if (obstacle) throw refusal(obstacle)
    engine.scheduler
      .runNow(agent, schedule, job.channel)
      .catch((error) => engine.report('cannot run a schedule', error))
  }

  /** In one channel. The times that pass meanwhile are not made up for. */
  async setSchedulePaused(ref: ScheduleRef, paused: boolean): Promise<void> {
    requireType('boolean', { paused })
    const { job } = await findJob(this.engine, ref)
    await this.engine.scheduler.setPaused(job, paused)
  }

  /** Latest first. */
  async runs(query?: TaskQuery): Promise<TaskPage<TaskRun>> {
    const { items, total } = await this.engine.scheduler.slots.page(pagingOf(query))
    const runs = items.map(({ job, owner, aliveAt, name, ...run }) => {
      return { ...run, name: name === REMINDER_JOB ? undefined : name }
    })
    return { items: runs, total }
  }

  /** Soonest first. */
  async reminders(query?: TaskQuery): Promise<TaskPage<ReminderState>> {
    const { items, total } = await this.engine.services.reminders.page(pagingOf(query))
    const states = items.map(({ place, failures, ...reminder }) => {
      return { ...reminder, obstacle: obstacleTo(this.engine, reminder) }
    })
    return { items: states, total }
  }

  /** Sends it one extra time, and keeps its own. Resolves once that has been set off. */
  async runReminder(id: number): Promise<void> {
    const { engine } = this
    const reminder = await this.reminderWith(id)
    const obstacle = obstacleTo(engine, reminder)
    if (obstacle) throw refusal(obstacle)
    fireNow(engine, reminder).catch((error) => engine.report('cannot send a reminder', error))
  }

  /** On resuming, a repeating one skips the times that have passed, and a single one comes late. */
  async setReminderPaused(id: number, paused: boolean): Promise<void> {
    requireType('boolean', { paused })
    const { reminders, now } = this.engine.services
    await reminders.setPaused(await this.reminderWith(id), paused, now())
  }

  async cancelReminder(id: number): Promise<void> {
    await this.engine.services.reminders.remove(await this.reminderWith(id))
  }

  private async reminderWith(id: number): Promise<Reminder> {
    requireType('number', { id })
    const reminder = await this.engine.services.reminders.get(id)
    if (!reminder) throw refusal('no-reminder')
    return reminder
  }
}

function describeTurn(turn: Turn): RunningTurn {
  const { id, agent, channel, caller, options, startedAt, signal } = turn
  const { origin } = options
  return { id, agent: agent.name, channel, caller, origin, startedAt, stopping: signal.aborted }
}
