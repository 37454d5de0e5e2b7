import { Schema } from 'koishi'
import type { ScheduleRef, TaskQuery } from 'koishi-plugin-agentdir'
import { type Argument, call, flag, natural, paging, text } from './call'

const scheduleRef: Argument<ScheduleRef> = Schema.object({
  agent: Schema.string().required(),
  name: Schema.string().required(),
  target: Schema.string().required(),
})
const taskQuery: Argument<TaskQuery> = Schema.object(paging)

export const TASK_CALLS = {
  currentActivity: call([], ({ agentdir }) => ({
    turns: agentdir.tasks.turns(),
    confirmations: agentdir.tasks.confirmations(),
    /** The bot's clock, which the browser's may differ from. */
    now: Date.now(),
  })),
  stopTurn: call([text], ({ agentdir }, id) => void agentdir.tasks.stop(id)),
  settleConfirmation: call([text, flag], ({ agentdir, operator }, id, approved) =>
    agentdir.tasks.settle(id, approved, operator),
  ),
  listSchedules: call([taskQuery], ({ agentdir }, query) => agentdir.tasks.schedules(query)),
  runSchedule: call([scheduleRef], ({ agentdir }, ref) => agentdir.tasks.runSchedule(ref)),
  setSchedulePaused: call([scheduleRef, flag], ({ agentdir }, ref, paused) =>
    agentdir.tasks.setSchedulePaused(ref, paused),
  ),
  listRuns: call([taskQuery], ({ agentdir }, query) => agentdir.tasks.runs(query)),
  listReminders: call([taskQuery], ({ agentdir }, query) => agentdir.tasks.reminders(query)),
  runReminder: call([natural], ({ agentdir }, id) => agentdir.tasks.runReminder(id)),
  setReminderPaused: call([natural, flag], ({ agentdir }, id, paused) =>
    agentdir.tasks.setReminderPaused(id, paused),
  ),
  cancelReminder: call([natural], ({ agentdir }, id) => agentdir.tasks.cancelReminder(id)),
}
