import type { Overrides } from '@agentdir/directory'
import { formatDiagnostic } from '@agentdir/directory'
import { type Argv, type Command, type Element, h, type Session } from 'koishi'
import { type AgentEntry, errorsFirst, healthOf } from '../agents/registry'
import type { Binding } from '../bindings/bindings'
import { type GrantRequest, summaryOf } from '../grants/requests'
import type { Kernel } from '../kernel'
import { type Caller, channelOf } from '../koishi/channel'
import type { HostLimit } from '../turn/host'
import type { Turn } from '../turn/turn'

const MAX_DIAGNOSTICS = 5

/** Koishi permissions of ours: an operator, an admin of this group, anyone in their own chat. */
export const OPERATOR = 'agentdir.operator'
export const GROUP_ADMIN = 'agentdir.admin'
export const OWN_CHAT = 'agentdir.direct'

// Functions, since Koishi writes into the object that it is given.
export const forMembers = (): Command.Config => ({ captureQuote: false })
export const forOperators = (): Command.Config => ({ permissions: [OPERATOR], captureQuote: false })
export const forChatAdmins = (): Command.Config => ({
  permissions: [GROUP_ADMIN, OWN_CHAT],
  captureQuote: false,
})

/** One line of an answer. Koishi's i18n puts parameters in as text, so they cannot become markup. */
export type Line = Element[]

/** Koishi's types allow a command without a session; ours only come from chat. */
export function sessionOf({ session }: Argv): Session {
  if (!session) throw new Error('this command needs a chat message')
  return session
}

/**
 * An action that runs another command. Discord cannot run a command that has subcommands, so each
 * such command has one more, which does the same.
 */
export function sameAs(name: string): (argv: Argv) => Promise<Element[]> {
  return (argv) => sessionOf(argv).execute({ name, args: argv.args, options: argv.options }, true)
}

export type ChannelCommandParts = Pick<Kernel, 'members' | 'turns'>

/** Answers a command that is about what this channel's agent keeps. */
export async function inAgentsChannel(
  { members, turns }: ChannelCommandParts,
  argv: Argv,
  answer: (asked: { session: Session; turn: Turn; caller: Caller }) => Promise<Element[]>,
): Promise<Element[]> {
  const session = sessionOf(argv)
  const caller = members.callerOf(session)
  const turn = turns.create(channelOf(session), { origin: 'command', caller, session })
  return turn ? answer({ session, turn, caller }) : bindingLine(session, undefined)
}

export function joinLines(lines: Line[]): Element[] {
  return lines.flatMap((line, index) => (index > 0 ? [h.text('\n'), ...line] : line))
}

export function bindingLine(session: Session, binding: Binding | undefined): Line {
  if (!binding?.agent) return session.i18n('agentdir.binding.none')
  return session.i18n(`agentdir.binding.${binding.source}`, binding)
}

export function limitLines(session: Session, limits: HostLimit[]): Line[] {
  return limits.map((limit) => [h.text('⚠ '), ...session.i18n(`agentdir.limits.${limit}`)])
}

export function healthLine(session: Session, entry: AgentEntry): Line {
  const params = { name: entry.name, count: entry.diagnostics.length }
  return session.i18n(`agentdir.health.${healthOf(entry)}`, params)
}

/** An agent's health, then its problems: errors first, and only as many as suit a chat. */
export function healthLines(session: Session, entry: AgentEntry): Line[] {
  const { diagnostics } = entry
  const locale = session.text('agentdir.locale')
  const lines = errorsFirst(diagnostics)
    .slice(0, MAX_DIAGNOSTICS)
    .map((diagnostic) => [h.text(formatDiagnostic(diagnostic, locale))])
  const count = diagnostics.length - lines.length
  const more = count > 0 ? [session.i18n('agentdir.more-problems', { count })] : []
  return [healthLine(session, entry), ...lines, ...more]
}

export function unknownAgentLine(session: Session, name: string, known: AgentEntry[]): Line {
  const names = known.map((entry) => entry.name).join(', ') || '-'
  return session.i18n(name ? 'agentdir.unknown-agent' : 'agentdir.which-agent', { name, names })
}

/** What each request would allow, in plain words. */
export function requestLines(session: Session, requests: GrantRequest[]): Line[] {
  return requests.map((request) => {
    const { kind, variables, ...params } = summaryOf(request)
    return [
      ...session.i18n(`agentdir.request.${kind}`, params),
      ...(variables ? session.i18n('agentdir.request.variables', { variables }) : []),
    ]
  })
}

/** A note is only named: it is the operator's word to the model, and not to the group. */
export function overrideLines(session: Session, overrides: Overrides = {}): Line[] {
  const { model, note, ...blocks } = overrides
  const attributes = Object.entries(blocks).flatMap(([kind, values = {}]) =>
    Object.entries(values).map(([key, value]) => `${kind}.${key} = ${JSON.stringify(value)}`),
  )
  const all = [...(model ? [`model = "${model}"`] : []), ...attributes, ...(note ? ['note'] : [])]
  if (all.length === 0) return []
  return [session.i18n('agentdir.binding.overrides', { settings: all.join(', ') })]
}
