import { type Context, type Element, h, type Session } from 'koishi'
import type { Kernel } from '../kernel'
import {
  diagnosticLines,
  forOperators,
  healthLine,
  joinLines,
  sessionOf,
  unknownAgentLine,
} from './reply'

/** `agentdir.list` and `agentdir.reload`. */
export function registerAgentCommands(ctx: Context, kernel: Kernel): void {
  ctx.command('agentdir.list', forOperators()).action((argv) => list(sessionOf(argv), kernel))
  ctx
    .command('agentdir.reload [agent:text]', forOperators())
    .action((argv, name) => reload(sessionOf(argv), kernel, name))
}

function list(session: Session, { agents }: Kernel): Element[] {
  const lines = agents.list().map((entry) => {
    const description = entry.snapshot?.description
    return [...healthLine(session, entry), h.text(description ? ` — ${description}` : '')]
  })
  return lines.length > 0 ? joinLines(lines) : session.i18n('agentdir.no-agents')
}

async function reload(session: Session, kernel: Kernel, name?: string): Promise<Element[]> {
  const { agents } = kernel
  await agents.scan()
  if (!name) {
    for (const entry of agents.list()) await reloadAgent(kernel, entry.name)
    return list(session, kernel)
  }

  await reloadAgent(kernel, name)
  const entry = agents.get(name)
  if (!entry) return unknownAgentLine(session, name, agents.list())
  return joinLines([healthLine(session, entry), ...diagnosticLines(session, entry.diagnostics)])
}

async function reloadAgent({ agents, hooks }: Kernel, name: string): Promise<void> {
  await agents.reload(name)
  for (const feature of hooks.all) await feature.reload?.(name)
}
