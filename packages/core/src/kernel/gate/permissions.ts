import { isDeepStrictEqual } from 'node:util'
import {
  type Agent,
  INNER_TOOLS,
  matchesTool,
  MCP_PREFIX,
  MODEL_TOOLS,
  type Permission,
  scriptOfCommand,
} from '@agentdir/directory'
import type { Caller } from '../koishi/channel'
import type { Turn } from '../turn/turn'
import type { Tool } from './tool'

/** A rule of the configuration. Without `agent`, it is for all agents. */
export interface OperatorRule extends Omit<Permission, 'who'> {
  readonly agent?: string
  /** Absent: as the folder says, so that a rule which only adds `confirm` opens nothing. */
  readonly who?: Permission['who']
}

const OPEN: Permission = { tool: '*', who: ['everyone'], confirm: false }

/** The rules that a call must satisfy, all of them. */
export function rulesFor(
  rules: OperatorRule[],
  turn: Turn,
  { name, guard }: Pick<Tool, 'name' | 'guard'>,
): Permission[] {
  const { agent } = turn
  const operators = rules.filter((rule) => !rule.agent || rule.agent === agent.name)
  /** The operator's rule if there is one, else the folder's. */
  function choose(folders: Permission, theirs: OperatorRule[]): Permission {
    const override = mostSpecific(theirs, agent, name)
    return override ? { ...override, who: override.who ?? folders.who } : folders
  }
  if (guard?.isByGrant?.(turn)) return [choose(OPEN, operators)]
  const rule = choose(mostSpecific(agent.permissions, agent, name) ?? OPEN, operators)
  if (!guard) return [rule]

  // A rule such as "*" may be older than the tool. It can narrow a guarded tool, but not open it.
  const isMeant = ({ tool }: { tool: string }): boolean => familyOf(tool) === familyOf(name)
  const own = mostSpecific(agent.permissions.filter(isMeant), agent, name)
  const written = (key: 'who' | 'confirm'): Permission | undefined =>
    own?.omits?.includes(key) ? undefined : own
  const who = written('who')?.who ?? ['admin']
  const confirm = written('confirm')?.confirm ?? guard.confirm ?? false
  const meant = choose({ tool: name, who, confirm }, operators.filter(isMeant))
  // In the configuration, `confirm: false` cannot be told from no `confirm` at all.
  return [{ ...meant, confirm: meant.confirm || confirm }, rule]
}

function familyOf(tool: string): string {
  return tool.toLowerCase().split('.')[0] ?? ''
}

/** What the rules for an agent can name. */
export function targetsOf({
  scripts,
  uses,
  mcpServers,
}: Agent): Parameters<typeof scriptOfCommand>[1] {
  const servers = mcpServers.map(({ name }) => MCP_PREFIX + name)
  const own = [...scripts.map(({ name }) => name), ...uses.bridges, ...servers]
  return { tools: [...own, ...INNER_TOOLS, ...MODEL_TOOLS], scripts }
}

/** The tool's own name, else its command, else the pattern that spells out most. Among equals, the last. */
function mostSpecific<Rule extends { tool: string }>(
  rules: readonly Rule[],
  agent: Agent,
  tool: string,
): Rule | undefined {
  const targets = targetsOf(agent)
  const spelt = (rule: Rule): number => rule.tool.replaceAll('*', '').length
  const exact = rules.filter((rule) => rule.tool.toLowerCase() === tool.toLowerCase())
  const byCommand = rules.filter((rule) => scriptOfCommand(rule.tool, targets) === tool)
  const byPattern = rules.filter((rule) => matchesTool(rule.tool, tool))
  return exact.at(-1) ?? byCommand.at(-1) ?? byPattern.sort((a, b) => spelt(a) - spelt(b)).at(-1)
}

/** Whether a person is among `who`. */
export function isAmong(who: readonly string[], caller: Caller, platform: string): boolean {
  const users = [platform, platform.split(':')[0]].map((name) => `user:${name}:${caller.id}`)
  return who.some((entry) => {
    if (entry === 'everyone') return true
    if (entry === 'admin') return caller.isAdmin
    if (entry.startsWith('authority:')) return caller.authority >= Number(entry.split(':')[1])
    return entry === `user:${caller.id}` || users.includes(entry)
  })
}

export interface Approvers {
  who: readonly string[]
  /** Set when it is one person. */
  name?: string
}

/** A turn that no person started has only what everyone has, and what is given to schedules. */
export function starterIsAmong(
  { caller, channel, options }: Turn,
  who: readonly string[],
): boolean {
  if (caller) return isAmong(who, caller, channel.platform)
  return who.includes('everyone') || (options.origin === 'schedule' && who.includes('schedule'))
}

/** Whose yes a call needs. Nothing if it needs none. */
export function approversFor(
  turn: Turn,
  { who, confirm }: Permission,
  actsAsCaller = false,
): Approvers | undefined {
  const { caller, joiners, channel } = turn
  // If everyone could confirm, the member who talked the agent into a call could also approve it.
  const people = who.filter((entry) => entry !== 'schedule')
  const eligible = people.length === 0 || people.includes('everyone') ? ['admin'] : people
  if (confirm === true) return { who: eligible }

  const hasLesserJoiner = joiners.some((joiner) => !isAmong(who, joiner, channel.platform))
  const lendsRights = actsAsCaller && !isDeepStrictEqual(turn.leastCaller, caller)
  if (!confirm && !hasLesserJoiner && !lendsRights) return undefined
  return caller ? { who: [`user:${caller.id}`], name: caller.name } : { who: eligible }
}
