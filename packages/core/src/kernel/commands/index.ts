import type { Context, Session } from 'koishi'
import type { Kernel } from '../kernel'
import { type Caller, OPERATOR_AUTHORITY } from '../koishi/channel'
import { registerChannelCommands } from './channel'
import { extendHelp } from './help'
import { registerOperatorCommands } from './operator'
import { GROUP_ADMIN, OPERATOR, OWN_CHAT, sameAs, sessionOf } from './reply'

export function registerCommands(ctx: Context, kernel: Kernel): void {
  // The console asks about permissions with less than a session.
  const callerOf = (session: Partial<Session>): Caller | undefined =>
    session.event && kernel.members.callerOf(session as Session)
  ctx.permissions.provide(
    OPERATOR,
    (_, session) => (callerOf(session)?.authority ?? 0) >= OPERATOR_AUTHORITY,
  )
  ctx.permissions.provide(GROUP_ADMIN, (_, session) => callerOf(session)?.isAdmin ?? false)
  ctx.permissions.provide(OWN_CHAT, (_, session) => session.isDirect === true)

  ctx.command('agentdir').action((argv) => {
    const session = sessionOf(argv)
    return session.i18n('.overview', { user: session.uid })
  })
  ctx.command('agentdir.about').action(sameAs('agentdir'))
  registerOperatorCommands(ctx, kernel)
  registerChannelCommands(ctx, kernel)
  extendHelp(ctx, kernel)

  for (const event of ['command-added', 'command-updated', 'command-removed'] as const) {
    // Koishi announces a removal before it makes it.
    ctx.on(event, () => queueMicrotask(() => kernel.agents.checkCommands()))
  }
}
