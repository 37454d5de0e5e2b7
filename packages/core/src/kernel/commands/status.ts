import type { Context, Element, Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import { channelOf } from '../koishi/session'
import type { Engine } from '../kernel'
import { requestLines } from './grants'
import { holdLine } from './holds'
import {
  bindingLine,
  diagnosticLines,
  GROUP_ADMIN,
  healthLine,
  joinLines,
  limitLines,
  type Line,
  sessionOf,
  unknownAgentLine,
} from './reply'

/** `agentdir.status`: who serves this channel, and all that stands in its way. */
export function registerStatus(ctx: Context, engine: Engine): void {
  ctx
    .command('agentdir.status', { permissions: [GROUP_ADMIN] })
    .action((argv) => status(sessionOf(argv), engine))
}

function status(session: Session, engine: Engine): Element[] {
  const channel = channelOf(session)
  const binding = engine.bindingOf(channel)
  const hold = holdLine(session, engine)
  return joinLines([
    bindingLine(session, binding),
    ...(hold ? [hold] : []),
    ...(binding?.agent ? agentLines(session, engine, binding.agent) : []),
    ...limitLines(session, engine.host.limitsIn(channel)),
  ])
}

function agentLines(session: Session, { agents, services }: Engine, name: string): Line[] {
  const entry = agents.get(name)
  if (!entry) return [unknownAgentLine(session, name, agents.list())]
  const pending = entry.snapshot ? services.grants.pending(entry.snapshot) : []
  const servers = entry.snapshot ? services.mcp.statusOf(entry.snapshot) : []
  return [
    healthLine(session, entry),
    ...diagnosticLines(session, entry.diagnostics),
    ...(entry.snapshot ? contentLines(session, entry.snapshot) : []),
    ...servers.map(({ name, state, tools, problem }) =>
      session.i18n(`agentdir.mcp.${state}`, { name, problem, count: tools?.length }),
    ),
    ...(pending.length > 0 ? [session.i18n('agentdir.pending', { name })] : []),
    ...requestLines(session, pending),
  ]
}

function contentLines(session: Session, { skills, builtins, scripts, model }: Snapshot): Line[] {
  const counts = { skills: skills.length, builtins: builtins.length, scripts: scripts.length }
  const commands = scripts.flatMap(({ command }) => command ?? []).join(', ')
  return [
    session.i18n('.contents', counts),
    ...(commands ? [session.i18n('.commands', { commands })] : []),
    ...(model ? [session.i18n('.model', { model })] : []),
  ]
}
