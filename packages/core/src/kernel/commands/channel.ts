import { parseDuration } from '@agentdir/directory'
import { formatAmount } from '@agentdir/kit'
import { type Context, type Element, type Session, Time } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import type { Cap, Spent } from '../budget/spend'
import type { Kernel } from '../kernel'
import { channelOf } from '../koishi/channel'
import type { HostLimit } from '../turn/host'
import { formatTime } from '../util/time'
import {
  bindingLine,
  forChatAdmins,
  GROUP_ADMIN,
  healthLines,
  joinLines,
  limitLines,
  type Line,
  overrideLines,
  requestLines,
  sessionOf,
  unknownAgentLine,
} from './reply'
import { why } from './why'

const MAX_MUTE_MS = 365 * Time.day
const MONEY_LIMITS: HostLimit[] = ['no-prices', 'uncapped-model']

/** The commands of a chat's admins. Each is about this channel alone. */
export function registerChannelCommands(ctx: Context, kernel: Kernel): void {
  const { holds, turns } = kernel
  const state = (session: Session): Element[] =>
    holdLine(session, kernel) ?? session.i18n('agentdir.hold.none')

  ctx.command('agentdir.stop', forChatAdmins()).action((argv) => {
    const session = sessionOf(argv)
    return session.i18n(turns.stopIn(channelOf(session), 'stopped') > 0 ? '.done' : '.idle')
  })

  ctx
    .command('agentdir.mute <duration:text>', forChatAdmins())
    .action(async (argv, duration = '') => {
      const session = sessionOf(argv)
      const ms = parseDuration(duration)
      if (ms === undefined || ms > MAX_MUTE_MS) return session.i18n('.bad-duration')
      await holds.mute(channelOf(session), ms)
      if (ms > 0) turns.stopIn(channelOf(session), 'muted')
      return state(session)
    })

  ctx.command('agentdir.pause', forChatAdmins()).action(async (argv) => {
    const session = sessionOf(argv)
    await holds.pause(channelOf(session))
    turns.stopIn(channelOf(session), 'paused')
    return state(session)
  })

  ctx.command('agentdir.resume', forChatAdmins()).action(async (argv) => {
    const session = sessionOf(argv)
    await holds.lift(channelOf(session))
    return state(session)
  })

  ctx
    .command('agentdir.status', { permissions: [GROUP_ADMIN] })
    .action((argv) => status(sessionOf(argv), kernel))
  ctx.command('agentdir.usage', forChatAdmins()).action((argv) => usage(sessionOf(argv), kernel))
  ctx.command('agentdir.why', forChatAdmins()).action((argv) => why(sessionOf(argv), kernel))
}

/** Nothing when the agent may speak. */
function holdLine(session: Session, kernel: Kernel): Line | undefined {
  const channel = kernel.threads.withParent(channelOf(session))
  const hold = kernel.holds.on(channel)
  if (hold?.kind !== 'muted') return hold && session.i18n('agentdir.hold.paused')
  const until = formatTime(kernel.bindings.agentFor(channel)?.timezone ?? 'UTC', hold.until)
  return session.i18n('agentdir.hold.muted', { until })
}

/** Who serves this channel, and all that stands in its way. */
function status(session: Session, kernel: Kernel): Element[] {
  const channel = channelOf(session)
  const binding = kernel.bindings.find(channel)
  const hold = holdLine(session, kernel)
  return joinLines([
    bindingLine(session, binding),
    ...(hold ? [hold] : []),
    ...(binding?.agent ? agentLines(session, kernel, binding.agent) : []),
    ...limitLines(session, kernel.host.limitsIn(channel)),
    ...settingLines(session, kernel),
  ])
}

/** A group's admins learn only that there is something to tell the operator. */
function settingLines(session: Session, { checked, agents, members }: Kernel): Line[] {
  const problems = checked.problems(agents, session.text('agentdir.locale'))
  if (problems.length === 0) return []
  if (!members.isOperator(session)) return [session.i18n('agentdir.bad-settings')]
  return problems.map((problem) => session.i18n('agentdir.bad-setting', { problem }))
}

function agentLines(session: Session, kernel: Kernel, name: string): Line[] {
  const { agents, bindings, grants, hooks } = kernel
  const entry = agents.get(name)
  if (!entry) return [unknownAgentLine(session, name, agents.list())]
  const snapshot = bindings.agentFor(channelOf(session))
  const pending = snapshot ? grants.pending(snapshot) : []
  return [
    ...healthLines(session, entry),
    ...(snapshot ? contentLines(session, snapshot) : []),
    ...overrideLines(session, snapshot?.overrides),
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

/** Today's tokens and money against each cap. */
async function usage(session: Session, kernel: Kernel): Promise<Element[]> {
  const channel = channelOf(session)
  const agent = kernel.bindings.agentFor(channel)
  if (!agent) return session.i18n('agentdir.binding.none')

  const caller = kernel.members.callerOf(session)
  const caps = kernel.spend.capsOf(agent)
  const spent = (await kernel.spend.spentToday({ agent, channel, memberId: caller.id }))
    // A stranger in a direct chat has no business with the operator's total.
    .filter(({ scope }) => scope !== 'agent' || caller.isAdmin)
  const lines = spent.flatMap(({ scope, ...used }) =>
    spentLines(
      session,
      scope,
      used,
      caps.filter((cap) => cap.scope === scope),
    ),
  )
  const hasMoney = caps.some(({ currency }) => currency) || spent.some(({ cost }) => cost)
  const isPartial = hasMoney && spent.some(({ tokens, cost }) => cost?.partial ?? tokens > 0)
  const gaps = kernel.host.limitsFor(agent).filter((limit) => MONEY_LIMITS.includes(limit))
  return joinLines([
    session.i18n('.heading', { agent: agent.name, zone: agent.timezone }),
    ...lines,
    ...(spent.some(({ estimated }) => estimated) ? [session.i18n('.estimated')] : []),
    ...(isPartial ? [session.i18n('.partial')] : []),
    ...limitLines(session, gaps),
  ])
}

/** A line for the tokens, and one for each currency that was spent or has a cap. */
function spentLines(session: Session, scope: Cap['scope'], spent: Spent, caps: Cap[]): Line[] {
  const { tokens, estimated, cost } = spent
  const about = estimated ? '≈ ' : ''
  const capIn = (currency?: string): number | undefined =>
    caps.find((cap) => cap.currency === currency)?.cap
  const capped = caps.flatMap(({ currency }) => currency ?? [])
  const paid = Object.entries(cost?.amounts ?? {}).flatMap(([currency, it]) =>
    it > 0 ? currency : [],
  )
  const money = [...new Set([...capped, ...paid])].map((currency) => {
    const cap = capIn(currency)
    const used = about + formatAmount(cost?.amounts[currency] ?? 0, currency)
    return cap === undefined
      ? session.i18n('.money', { used })
      : session.i18n('.capped-money', { used, cap: formatAmount(cap, currency) })
  })
  const used = about + tokens.toLocaleString('en')
  return [session.i18n(`.${scope}`, { used, cap: capIn()?.toLocaleString('en') }), ...money]
}
