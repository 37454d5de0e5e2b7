import { COLLABORATION_RULES, COLLABORATION_TOOLS } from '../../features/collaboration'
import type { DirectTool } from '../../features/mcp/catalogue'
import type { Connection } from '../../features/mcp/connection'
import { preparePublish } from '../../features/documents/publish'
import { searchKnowledge } from '../../features/knowledge'
import { memory } from '../../features/memory/tool'
import { reminder } from '../../features/reminders/tool'
import { evalJsCode } from '../../features/code/eval-js-code'
import { loadSkill } from '../../features/skills'
import type { ModelTool } from '../gate/model-tool'
import { runScript } from '../../features/code/run-script'
import type { Turn } from '../turn/turn'
import { describeDate } from '../util/time'

/** Few and fixed: hosts freeze the list, and every request pays for each definition. */
export const MODEL_TOOLS: ModelTool[] = [
  loadSkill,
  evalJsCode,
  runScript,
  searchKnowledge,
  reminder,
  memory,
  ...COLLABORATION_TOOLS,
  preparePublish,
]

/** All that a turn tells the model ahead of the conversation. */
export interface Briefing {
  instructions: string
  /** What holds for now: the date, and what the agent lacks. */
  situation: string
  /** Descriptions by name, of the tools that have something to offer. */
  tools: ReadonlyMap<string, string>
  /** Those of the tools that are MCP servers'. */
  direct: DirectTool[]
}

const briefings = new WeakMap<Turn, Briefing>()

export function briefingOf(turn: Turn): Briefing {
  const briefing = briefings.get(turn) ?? brief(turn)
  briefings.set(turn, briefing)
  return briefing
}

/** It goes by what is known of MCP servers now. What a refresh finds serves a later turn. */
function brief(turn: Turn): Briefing {
  const { agent, services } = turn
  const servers = agent.toolBudget > 0 ? services.mcp.of(agent) : []
  for (const connection of servers) connection.refresh()
  const direct = servers.flatMap(({ catalogue }) => catalogue?.direct ?? [])
  const tools = describeTools(turn)
  for (const { name, description } of direct) tools.set(name, description)
  const situation = [describeSituation(turn), ...servers.flatMap(describeOutage)].join('\n')
  const rules = agent.collaboration && agent.toolBudget > 0 ? `\n\n${COLLABORATION_RULES}` : ''
  return { instructions: agent.instructions + rules, situation, tools, direct }
}

function describeOutage({ server, state }: Connection): string[] {
  const subject = `The MCP server ${server.name}`
  if (state === 'starting' && server.direct)
    return [`${subject} is still starting, so its tools are missing.`]
  if (state !== 'unavailable') return []
  return [`${subject} is unavailable. If you need it, try once; never pretend that it worked.`]
}

function describeSituation({ agent, services, startedAt }: Turn): string {
  const date = describeDate(agent.timezone, startedAt)
  const pending = services.grants.pending(agent).map(({ kind, name }) => `${kind} ${name}`)
  if (pending.length === 0) return date
  return `${date}\nUnavailable until the bot's operator approves, so do not pretend to use: ${pending.join(', ')}.`
}

function describeTools(turn: Turn): Map<string, string> {
  const descriptions = new Map<string, string>()
  for (const tool of turn.agent.toolBudget > 0 ? MODEL_TOOLS : []) {
    const description = tool.describe(turn)
    if (description) descriptions.set(tool.name, description)
  }
  return descriptions
}
