import type { Context, Session } from 'koishi'

const OPERATORS = { authority: 4 }

/** The commands that end a channel's runtime, after `core/src/commands/index.ts` at a9d9ac2. */
export function registerCommands(
  ctx: Context,
  reset: (session: Session, options: { withFiles: boolean }) => Promise<void>,
) {
  ctx.command('yesimbot.session.archive', OPERATORS).action(async ({ session }) => {
    await reset(session!, { withFiles: false })
    return 'Archived.'
  })
  ctx.command('yesimbot.session.clear', OPERATORS).action(async ({ session }) => {
    await session!.send('Answer 确认 to clear this channel.')
    if (!(await session!.prompt())?.includes('确认')) return 'Cancelled.'
    await reset(session!, { withFiles: true })
    return 'Cleared.'
  })
}
