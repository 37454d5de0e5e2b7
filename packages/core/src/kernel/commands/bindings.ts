import type { Context, Element, Session } from 'koishi'
import type { Kernel } from '../kernel'
import { channelOf } from '../koishi/channel'
import { BINDING_OBSTACLES } from '../turn/host'
import {
  bindingLine,
  diagnosticLines,
  forOperators,
  healthLine,
  joinLines,
  limitLines,
  type Line,
  sessionOf,
  unknownAgentLine,
} from './reply'

/** `agentdir.bind` and `agentdir.unbind`. An agent spends the operator's money, so they decide. */
export function registerBindingCommands(ctx: Context, kernel: Kernel): void {
  function outcome(session: Session): Line[] {
    const channel = channelOf(session)
    const obstacles = kernel.host
      .limitsIn(channel)
      .filter((limit) => BINDING_OBSTACLES.includes(limit))
    return [bindingLine(session, kernel.bindings.find(channel)), ...limitLines(session, obstacles)]
  }

  async function bind(session: Session, name = ''): Promise<Element[]> {
    const entry = kernel.agents.get(name)
    if (!entry) return unknownAgentLine(session, name, kernel.agents.list())
    if (!entry.snapshot) {
      return joinLines([healthLine(session, entry), ...diagnosticLines(session, entry.diagnostics)])
    }
    await kernel.bindings.bind(channelOf(session), name)
    await kernel.visits.note(name, kernel.threads.withParent(channelOf(session)))
    return joinLines(outcome(session))
  }

  async function unbind(session: Session): Promise<Element[]> {
    const channel = kernel.threads.withParent(channelOf(session))
    await kernel.bindings.unbind(channel)
    const hint = kernel.bindings.find(channel)?.agent ? [session.i18n('.again')] : []
    return joinLines([...outcome(session), ...hint])
  }

  ctx
    .command('agentdir.bind <agent:text>', forOperators())
    .action((argv, name) => bind(sessionOf(argv), name))
  ctx.command('agentdir.unbind', forOperators()).action((argv) => unbind(sessionOf(argv)))
}
