import type { Obstacle } from '../../kernel/bindings/holds'
import { pagingOf, requireType, type TaskPage, type TaskQuery } from '../../kernel/jobs/paging'
import { refusalsIn } from '../../kernel/locales'
import { fireNow, obstacleTo, type ReminderParts } from './fire'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import type { Reminder } from './store'

const refusal = refusalsIn({ enUS, zhCN })

/** A reminder that is still to come. */
export interface ReminderState extends Omit<Reminder, 'place' | 'failures'> {
  /** Why it could not be sent now. */
  obstacle?: Obstacle | 'unserved'
}

/** The reminders' part of `ctx.agentdir.tasks`. */
export interface RemindersApi {
  /** Soonest first. */
  reminders(query?: TaskQuery): Promise<TaskPage<ReminderState>>
  /** Sends it one extra time, and keeps its own. Resolves once that has been set off. */
  runReminder(id: number): Promise<void>
  /** On resuming, a repeating one skips the times that have passed, and a single one comes late. */
  setReminderPaused(id: number, paused: boolean): Promise<void>
  cancelReminder(id: number): Promise<void>
}

export function remindersApi(parts: ReminderParts): RemindersApi {
  const { store, holds, log, now } = parts

  async function reminderWith(id: number): Promise<Reminder> {
    requireType('number', { id })
    const reminder = await store.get(id)
    if (!reminder) throw refusal('no-reminder')
    return reminder
  }

  return {
    async reminders(query) {
      const { items, total } = await store.page(pagingOf(query))
      const states = items.map(({ place, failures, ...reminder }) => {
        return { ...reminder, obstacle: obstacleTo(parts, reminder) }
      })
      return { items: states, total }
    },
    async runReminder(id) {
      const reminder = await reminderWith(id)
      if (obstacleTo(parts, reminder) === 'unserved') throw refusal('unserved')
      holds.requireClear(reminder.channel)
      fireNow(parts, reminder).catch((error) => log.report('cannot send a reminder', error))
    },
    async setReminderPaused(id, paused) {
      requireType('boolean', { paused })
      await store.setPaused(await reminderWith(id), paused, now())
    },
    cancelReminder: async (id) => store.remove(await reminderWith(id)),
  }
}
