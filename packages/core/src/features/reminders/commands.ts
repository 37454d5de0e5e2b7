import type { Context } from 'koishi'
import type { Engine } from '../../kernel/kernel'
import { formatTime } from '../../kernel/util/time'
import { forMembers, inAgentsChannel, joinLines } from '../../kernel/commands/reply'

/** `agentdir.reminders` and `.cancel`, which need neither the model nor its budget. */
export function registerReminderCommands(ctx: Context, engine: Engine): void {
  const { reminders } = engine.services

  ctx.command('agentdir.reminders', forMembers()).action((argv) =>
    inAgentsChannel(engine, argv, async ({ session, turn, caller }) => {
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

  ctx.command('agentdir.reminders.cancel [id:string]', forMembers()).action((argv, id = '') =>
    inAgentsChannel(engine, argv, async ({ session, turn }) => {
      return session.i18n(`.${await reminders.cancel(turn, Number(id.replace('#', '')))}`)
    }),
  )
}
