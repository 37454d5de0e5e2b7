import type {
  OpenConfirmation,
  ReminderState,
  RunningTurn,
  ScheduleRef,
  ScheduleState,
  TaskPage,
  TaskQuery,
  TaskRun,
} from 'koishi-plugin-agentdir'
import type { Call } from '../call'

export interface Activity {
  turns: RunningTurn[]
  confirmations: OpenConfirmation[]
  /** The bot's clock, which the browser's may differ from. */
  now: number
}

export function currentActivity({ agentdir: { tasks } }: Call): Activity {
  return { turns: tasks.turns(), confirmations: tasks.confirmations(), now: Date.now() }
}

export function stopTurn({ agentdir }: Call, id: string): void {
  agentdir.tasks.stop(id)
}

export function settleConfirmation(
  { agentdir, operator }: Call,
  id: string,
  approved: boolean,
): Promise<void> {
  return agentdir.tasks.settle(id, approved, operator)
}

export function listSchedules(
  { agentdir }: Call,
  query: TaskQuery,
): Promise<TaskPage<ScheduleState>> {
  return agentdir.tasks.schedules(query)
}

export function runSchedule({ agentdir }: Call, ref: ScheduleRef): Promise<void> {
  return agentdir.tasks.runSchedule(ref)
}

export function setSchedulePaused(
  { agentdir }: Call,
  ref: ScheduleRef,
  paused: boolean,
): Promise<void> {
  return agentdir.tasks.setSchedulePaused(ref, paused)
}

export function listRuns({ agentdir }: Call, query: TaskQuery): Promise<TaskPage<TaskRun>> {
  return agentdir.tasks.runs(query)
}

export function listReminders(
  { agentdir }: Call,
  query: TaskQuery,
): Promise<TaskPage<ReminderState>> {
  return agentdir.tasks.reminders(query)
}

export function runReminder({ agentdir }: Call, id: number): Promise<void> {
  return agentdir.tasks.runReminder(id)
}

export function setReminderPaused({ agentdir }: Call, id: number, paused: boolean): Promise<void> {
  return agentdir.tasks.setReminderPaused(id, paused)
}

export function cancelReminder({ agentdir }: Call, id: number): Promise<void> {
  return agentdir.tasks.cancelReminder(id)
}
