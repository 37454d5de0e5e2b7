import type { Context, Session } from 'koishi'
import type { Caller } from '../koishi/channel'
import { OPERATOR_AUTHORITY } from '../koishi/session'
import type { Engine } from '../kernel'
import { registerAgentCommands } from './agents'
import { registerBindingCommands } from './bindings'
import { registerCollaborationCommands } from '../../features/collaboration/commands'
import { registerDocumentRoomCommands } from '../../features/documents/storage-commands'
import { registerDocumentCommands } from '../../features/documents/commands'
import { registerGrantCommands } from './grants'
import { registerHoldCommands } from './holds'
import { registerMemoryCommands } from '../../features/memory/commands'
import { registerReminderCommands } from '../../features/reminders/commands'
import { GROUP_ADMIN, OPERATOR, OWN_CHAT, sessionOf } from './reply'
import { registerScheduleCommands } from '../../features/schedules/commands'
import { registerStatus } from './status'
import { registerUsage } from './usage'
import { registerWhy } from './why'

export function registerCommands(ctx: Context, engine: Engine): void {
  // The console asks about permissions with less than a session.
  const callerOf = (session: Partial<Session>): Caller | undefined =>
    session.event && engine.members.callerOf(session as Session)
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
  registerAgentCommands(ctx, engine)
  registerBindingCommands(ctx, engine)
  registerCollaborationCommands(ctx, engine)
  registerDocumentCommands(ctx, engine)
  registerDocumentRoomCommands(ctx, engine)
  registerGrantCommands(ctx, engine)
  registerHoldCommands(ctx, engine)
  registerMemoryCommands(ctx, engine)
  registerReminderCommands(ctx, engine)
  registerScheduleCommands(ctx, engine)
  registerStatus(ctx, engine)
  registerUsage(ctx, engine)
  registerWhy(ctx, engine)
}
