import type { ModelTool, OfferedTool, Toolbox, ToolView } from '../gate/toolbox'
import type { Grants } from '../grants/grants'
import type { GrantRequest } from '../grants/requests'
import type { Log } from '../koishi/log'
import type { Turn } from '../turn/turn'
import type { Turns } from '../turn/turns'
import { describeDate } from '../util/time'

/** OpenAI refuses a request with more than 128 tools, and the host adds a few of its own. */
const MAX_TOOLS = 124

/** The agents, as they were loaded, of which the operator knows that they have more. */
const warnedOf = new WeakSet<Turn['agent']>()

/** All that a turn tells the model ahead of the conversation. */
export interface Briefing {
  /** The agent's name. */
  agent: string
  instructions: string
  /** What holds for now: the date, and what the agent lacks. */
  situation: string
  /** Descriptions by name, of the tools that have something to offer. */
  tools: ReadonlyMap<string, string>
  /** Those of the tools that come from a source, such as an MCP server. */
  direct: OfferedTool[]
}

export function brief(
  { agent, channel, startedAt }: Turn,
  { tools, turns, grants, log }: { tools: Toolbox; turns: Turns; grants: Grants; log: Log },
): Briefing {
  const added = turns.hooks.all.flatMap((hooks) => hooks.brief?.(agent, channel) ?? [])
  const instructions = [agent.instructions, ...added.flatMap(({ rules }) => rules ?? [])]
  const note = agent.overrides?.note
  if (note) instructions.push(`For this chat in particular:\n${note}`)
  const situation = [
    describeDate(agent.timezone, startedAt),
    ...describePending(grants.pending(agent)),
    ...added.flatMap(({ situation = [] }) => situation),
  ]

  const sources = agent.toolBudget > 0 ? tools.sources.all : []
  const direct = sources.flatMap((source) => source.offerDirectly?.(agent) ?? [])
  const own = describeTools(tools.modelTools, tools.viewOf(agent))
  const leftOut = direct.splice(MAX_TOOLS - own.length)
  if (leftOut.length > 0 && !warnedOf.has(agent)) {
    warnedOf.add(agent)
    log.warn('too-many-tools', {
      agent: agent.name,
      tools: leftOut.map(({ name }) => name).join(', '),
    })
  }
  const described = [...own, ...direct]
  return {
    agent: agent.name,
    instructions: instructions.join('\n\n'),
    situation: situation.join('\n'),
    tools: new Map(described.map(({ name, description }) => [name, description])),
    direct,
  }
}

/** Those of the model's tools that an agent has a use for. */
export function describeTools(
  tools: readonly ModelTool<never, never>[],
  view: ToolView,
): OfferedTool[] {
  return (view.agent.toolBudget > 0 ? tools : []).flatMap((tool) => {
    const description = tool.describe(view)
    return description ? { name: tool.name, description, schema: tool.schema } : []
  })
}

function describePending(requests: GrantRequest[]): string[] {
  if (requests.length === 0) return []
  const names = requests.map(({ kind, name }) => `${kind} ${name}`).join(', ')
  return [`Unavailable until the bot's operator approves, so do not pretend to use: ${names}.`]
}
