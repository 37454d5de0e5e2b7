import { halfWidth } from '@agentdir/kit'
import type { Context } from 'koishi'
import {
  type ChannelCommandParts,
  forMembers,
  inAgentsChannel,
  joinLines,
  sameAs,
} from '../../kernel/commands/reply'
import { formatTime } from '../../kernel/util/time'
import type { ReminderStore } from './store'

/** `agentdir.reminders` and `.cancel`, which need neither the model nor its budget. */
export function registerReminderCommands(
  ctx: Context,
  parts: ChannelCommandParts,
  reminders: ReminderStore,
): void {
  ctx.command('agentdir.reminders', forMembers()).action((argv) =>
    inAgentsChannel(parts, argv, async ({ session, turn, caller }) => {
      const lines = (await reminders.in(turn))
        .filter(({ memberId }) => caller.isAdmin || memberId === caller.id)
        .map((reminder) =>
          session.i18n(reminder.paused ? '.paused-line' : '.line', {
            ...reminder,
            time: formatTime(reminder.timezone, reminder.dueAt),
            repeat: session.i18n(`.repeats.${reminder.repeat}`),
          }),
        )
      return lines.length > 0 ? joinLines(lines) : session.i18n('.none')
    }),
  )

  ctx.command('agentdir.reminders.list', forMembers()).action(sameAs('agentdir.reminders'))

  ctx.command('agentdir.reminders.cancel [id:string]', forMembers()).action((argv, id = '') =>
    inAgentsChannel(parts, argv, async ({ session, turn }) => {
      const number = Number(halfWidth(id).replace('#', ''))
      return session.i18n(`.${await reminders.cancel(turn, number)}`)
    }),
  )
}
