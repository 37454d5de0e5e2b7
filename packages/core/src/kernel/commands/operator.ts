import { type Context, type Element, h, type Session } from 'koishi'
import { meant } from '../chat/typing'
import type { Kernel } from '../kernel'
import { channelOf } from '../koishi/channel'
import { BINDING_OBSTACLES } from '../turn/host'
import {
  bindingLine,
  forOperators,
  healthLine,
  healthLines,
  joinLines,
  limitLines,
  type Line,
  requestLines,
  sessionOf,
  unknownAgentLine,
} from './reply'

/** The commands of those who run the bot. An agent spends their money, so they say where it serves. */
export function registerOperatorCommands(ctx: Context, kernel: Kernel): void {
  function named(typed = ''): string {
    const names = kernel.agents.list().map(({ name }) => name)
    return meant(typed, names)
  }

  ctx.command('agentdir.list', forOperators()).action((argv) => list(sessionOf(argv), kernel))
  ctx
    .command('agentdir.reload [agent:text]', forOperators())
    .action((argv, name) => reload(sessionOf(argv), kernel, named(name)))
  ctx
    .command('agentdir.bind <agent:text>', forOperators())
    .action((argv, name) => bind(sessionOf(argv), kernel, named(name)))
  ctx.command('agentdir.unbind', forOperators()).action((argv) => unbind(sessionOf(argv), kernel))
  ctx
    .command('agentdir.approve [agent:text]', forOperators())
    .option('list', '-l')
    .action((argv, name) => approve(sessionOf(argv), kernel, named(name), argv.options?.list))
  ctx
    .command('agentdir.revoke [agent:text]', forOperators())
    .action((argv, name) => revoke(sessionOf(argv), kernel, named(name)))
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
  return joinLines(healthLines(session, entry))
}

async function reloadAgent({ agents, hooks }: Kernel, name: string): Promise<void> {
  await agents.reload(name)
  for (const feature of hooks.all) await feature.reload?.(name)
}

async function bind(session: Session, kernel: Kernel, name = ''): Promise<Element[]> {
  const { agents, bindings, visits, threads } = kernel
  const entry = agents.get(name)
  if (!entry) return unknownAgentLine(session, name, agents.list())
  if (!entry.snapshot) return joinLines(healthLines(session, entry))
  await bindings.bind(channelOf(session), name)
  await visits.note(name, threads.withParent(channelOf(session)))
  return joinLines(bindingLines(session, kernel))
}

async function unbind(session: Session, kernel: Kernel): Promise<Element[]> {
  const channel = channelOf(session)
  await kernel.bindings.unbind(channel)
  const hint = kernel.bindings.find(channel)?.agent ? [session.i18n('.again')] : []
  return joinLines([...bindingLines(session, kernel), ...hint])
}

function bindingLines(session: Session, { bindings, host }: Kernel): Line[] {
  const channel = channelOf(session)
  const obstacles = host.limitsIn(channel).filter((limit) => BINDING_OBSTACLES.includes(limit))
  return [bindingLine(session, bindings.find(channel)), ...limitLines(session, obstacles)]
}

async function approve(
  session: Session,
  { agents, bindings, grants }: Kernel,
  given?: string,
  onlyList = false,
): Promise<Element[]> {
  const name = given || bindings.find(channelOf(session))?.agent || ''
  const agent = agents.get(name)?.snapshot
  if (!agent) return unknownAgentLine(session, name, agents.list())
  const requests = onlyList ? grants.pending(agent) : await grants.approve(agent)
  if (requests.length === 0) return session.i18n('.nothing', { name })
  const heading = session.i18n(onlyList ? 'agentdir.pending' : '.done', { name })
  return joinLines([heading, ...requestLines(session, requests)])
}

async function revoke(session: Session, kernel: Kernel, given?: string): Promise<Element[]> {
  const { agents, bindings, grants } = kernel
  const name = given || bindings.find(channelOf(session))?.agent || ''
  // Approvals outlive a deleted folder, so the name need not be that of a present agent.
  await grants.revoke(name)
  if (!agents.get(name)) return unknownAgentLine(session, name, agents.list())
  return session.i18n(grants.isTrusted(name) ? '.trusted' : '.done', { name })
}
