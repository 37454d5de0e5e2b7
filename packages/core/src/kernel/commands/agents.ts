import { type Context, type Element, h, type Session } from 'koishi'
import type { Engine } from '../kernel'
import {
  diagnosticLines,
  forOperators,
  healthLine,
  joinLines,
  sessionOf,
  unknownAgentLine,
} from './reply'

/** `agentdir.list` and `agentdir.reload`. */
export function registerAgentCommands(ctx: Context, engine: Engine): void {
  ctx.command('agentdir.list', forOperators()).action((argv) => list(sessionOf(argv), engine))
  ctx
    .command('agentdir.reload [agent:text]', forOperators())
    .action((argv, name) => reload(sessionOf(argv), engine, name))
}

function list(session: Session, { agents }: Engine): Element[] {
  const lines = agents.list().map((entry) => {
    const description = entry.snapshot?.description
    return [...healthLine(session, entry), h.text(description ? ` — ${description}` : '')]
  })
  return lines.length > 0 ? joinLines(lines) : session.i18n('agentdir.no-agents')
}

async function reload(session: Session, engine: Engine, name?: string): Promise<Element[]> {
  const { agents } = engine
  await agents.scan()
  if (!name) {
    for (const entry of agents.list()) await reloadAgent(engine, entry.name)
    return list(session, engine)
  }

  await reloadAgent(engine, name)
  const entry = agents.get(name)
  if (!entry) return unknownAgentLine(session, name, agents.list())
  return joinLines([healthLine(session, entry), ...diagnosticLines(session, entry.diagnostics)])
}

async function reloadAgent({ agents, services }: Engine, name: string): Promise<void> {
  await agents.reload(name)
  await services.mcp.restart(name)
}
