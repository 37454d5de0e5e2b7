import type { Context, Element, Session } from 'koishi'
import { type GrantRequest, summaryOf } from '../grants/requests'
import type { Kernel } from '../kernel'
import { channelOf } from '../koishi/channel'
import { forOperators, joinLines, type Line, sessionOf, unknownAgentLine } from './reply'

/** `agentdir.approve` and `agentdir.revoke`, for the named agent or else this channel's. */
export function registerGrantCommands(ctx: Context, kernel: Kernel): void {
  const { grants } = kernel
  const nameIn = (session: Session, given?: string): string =>
    given || kernel.bindings.find(channelOf(session))?.agent || ''

  async function approve(session: Session, name: string, onlyList = false): Promise<Element[]> {
    const agent = kernel.agents.get(name)?.snapshot
    if (!agent) return unknownAgentLine(session, name, kernel.agents.list())
    const requests = onlyList ? grants.pending(agent) : await grants.approve(agent)
    if (requests.length === 0) return session.i18n('.nothing', { name })
    const heading = session.i18n(onlyList ? 'agentdir.pending' : '.done', { name })
    return joinLines([heading, ...requestLines(session, requests)])
  }

  async function revoke(session: Session, name: string): Promise<Element[]> {
    // Approvals outlive a deleted folder, so the name need not be that of a present agent.
    await grants.revoke(name)
    if (!kernel.agents.get(name)) return unknownAgentLine(session, name, kernel.agents.list())
    return session.i18n(grants.isTrusted(name) ? '.trusted' : '.done', { name })
  }

  ctx
    .command('agentdir.approve [agent:text]', forOperators())
    .option('list', '-l')
    .action((argv, name) =>
      approve(sessionOf(argv), nameIn(sessionOf(argv), name), argv.options?.list),
    )
  ctx
    .command('agentdir.revoke [agent:text]', forOperators())
    .action((argv, name) => revoke(sessionOf(argv), nameIn(sessionOf(argv), name)))
}

/** What each request would allow, in plain words. */
export function requestLines(session: Session, requests: GrantRequest[]): Line[] {
  return requests.map((request) => {
    const { kind, name, target, variables } = summaryOf(request)
    return [
      ...session.i18n(`agentdir.request.${kind}`, { name, target }),
      ...(variables ? session.i18n('agentdir.request.variables', { variables }) : []),
    ]
  })
}
