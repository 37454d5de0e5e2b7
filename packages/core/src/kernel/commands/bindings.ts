import type { Context, Element, Session } from 'koishi'
import { channelOf } from '../koishi/session'
import type { Engine } from '../kernel'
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
export function registerBindingCommands(ctx: Context, engine: Engine): void {
  function outcome(session: Session): Line[] {
    const channel = channelOf(session)
    const obstacles = engine.host
      .limitsIn(channel)
      .filter((limit) => BINDING_OBSTACLES.includes(limit))
    return [bindingLine(session, engine.bindingOf(channel)), ...limitLines(session, obstacles)]
  }

  async function bind(session: Session, name = ''): Promise<Element[]> {
    const entry = engine.agents.get(name)
    if (!entry) return unknownAgentLine(session, name, engine.agents.list())
    if (!entry.snapshot) {
      return joinLines([healthLine(session, entry), ...diagnosticLines(session, entry.diagnostics)])
    }
    await engine.bindings.bind(channelOf(session), name)
    await engine.visits.note(name, engine.threads.withParent(channelOf(session)))
    return joinLines(outcome(session))
  }

  async function unbind(session: Session): Promise<Element[]> {
    const channel = engine.threads.withParent(channelOf(session))
    await engine.bindings.unbind(channel)
    const hint = engine.bindingOf(channel)?.agent ? [session.i18n('.again')] : []
    return joinLines([...outcome(session), ...hint])
  }

  ctx
    .command('agentdir.bind <agent:text>', forOperators())
    .action((argv, name) => bind(sessionOf(argv), name))
  ctx.command('agentdir.unbind', forOperators()).action((argv) => unbind(sessionOf(argv)))
}
