import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import { type RemindersApi, remindersApi } from './api'
import { registerReminderCommands } from './commands'
import { hasReminders, type ReminderParts, reminderTimer } from './fire'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { ReminderStore } from './store'
import { reminder } from './tool'

export type { RemindersApi, ReminderState } from './api'
export { REMINDER_JOB } from './fire'
export type { Reminder } from './store'

export type MembersReminders = Pick<ReminderStore, 'of' | 'remove'>

type Parts = Omit<ReminderParts, 'ctx' | 'store'> &
  Pick<Kernel, 'agents' | 'members' | 'tools' | 'clock'>

export const tools: ToolSet<ReminderStore> = { model: [reminder] }

/** Lets members have the agent remind them, or do something for them, at a later time. */
export function apply(ctx: Context, kernel: Parts): { api: RemindersApi; store: MembersReminders } {
  const store = new ReminderStore(ctx, kernel.agents.ids)
  const parts = { ...kernel, ctx, store }
  defineTexts(ctx, { enUS, zhCN })
  kernel.tools.add(ctx, tools, store)
  kernel.clock.add(ctx, reminderTimer(parts))
  kernel.runs.users.add(ctx, hasReminders)
  registerReminderCommands(ctx, kernel, store)
  // Whether a reminder could be sent depends on its bot.
  ctx.on('bot-status-updated', () => ctx.emit('agentdir/changed', 'reminders'))
  return { api: remindersApi(parts), store }
}
