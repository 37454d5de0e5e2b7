import type { Context, Element, Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import type { Kernel } from '../kernel'
import { channelOf } from '../koishi/channel'
import { requestLines } from './grants'
import { holdLine } from './holds'
import {
  bindingLine,
  diagnosticLines,
  forChatAdmins,
  GROUP_ADMIN,
  healthLine,
  joinLines,
  limitLines,
  type Line,
  sessionOf,
  unknownAgentLine,
} from './reply'

/** `agentdir.status`: who serves this channel, and all that stands in its way. */
export function registerStatus(ctx: Context, kernel: Kernel): void {
  ctx
    .command('agentdir.status', { permissions: [GROUP_ADMIN] })
    .action((argv) => status(sessionOf(argv), kernel))
}

function status(session: Session, kernel: Kernel): Element[] {
  const channel = channelOf(session)
  const binding = kernel.bindings.find(channel)
  const hold = holdLine(session, kernel)
  return joinLines([
    bindingLine(session, binding),
    ...(hold ? [hold] : []),
    ...(binding?.agent ? agentLines(session, kernel, binding.agent) : []),
    ...limitLines(session, kernel.host.limitsIn(channel)),
  ])
}

function agentLines(session: Session, { agents, grants, hooks }: Kernel, name: string): Line[] {
  const entry = agents.get(name)
  if (!entry) return [unknownAgentLine(session, name, agents.list())]
  const { snapshot } = entry
  const pending = snapshot ? grants.pending(snapshot) : []
  return [
    healthLine(session, entry),
    ...diagnosticLines(session, entry.diagnostics),
    ...(snapshot ? contentLines(session, snapshot) : []),
    ...hooks.all.flatMap((feature) => (snapshot && feature.status?.(session, snapshot)) ?? []),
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

/** `agentdir.usage`: today's tokens against each cap. */
export function registerUsage(ctx: Context, kernel: Kernel): void {
  ctx.command('agentdir.usage', forChatAdmins()).action((argv) => usage(sessionOf(argv), kernel))
}

async function usage(session: Session, kernel: Kernel): Promise<Element[]> {
  const channel = channelOf(session)
  const agent = kernel.bindings.agentFor(channel)
  if (!agent) return session.i18n('agentdir.binding.none')

  const caller = kernel.members.callerOf(session)
  const standings = await kernel.spend.standing({ agent, channel, memberId: caller.id })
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
