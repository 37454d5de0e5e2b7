import type { Context, Element, Session } from 'koishi'
import { channelOf } from '../koishi/session'
import type { Engine } from '../kernel'
import { forChatAdmins, joinLines, sessionOf } from './reply'

/** `agentdir.usage`: today's tokens against each cap. */
export function registerUsage(ctx: Context, engine: Engine): void {
  ctx.command('agentdir.usage', forChatAdmins()).action((argv) => usage(sessionOf(argv), engine))
}

async function usage(session: Session, engine: Engine): Promise<Element[]> {
  const channel = channelOf(session)
  const agent = engine.agentFor(channel)
  if (!agent) return session.i18n('agentdir.binding.none')

  const caller = engine.members.callerOf(session)
  const standings = await engine.services.spend.standing({ agent, channel, memberId: caller.id })
  const lines = standings
    // A stranger in a direct chat has no business with the operator's total.
    .filter(({ scope }) => scope !== 'agent' || caller.isAdmin)
    .map(({ scope, used, cap }) =>
      session.i18n(`.${scope}`, { used: used.toLocaleString('en'), cap: cap.toLocaleString('en') }),
    )
  return joinLines([
    session.i18n('.heading', { agent: agent.name, zone: agent.timezone }),
    ...lines,
  ])
}
