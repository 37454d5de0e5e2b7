import { estimateTokens } from '@agentdir/kit'
import { rulesFor, TOOL_SETS } from '../features'
import { checkDocuments } from '../features/knowledge'
import { checkDirectory } from '../kernel/agents/check'
import type { CheckResult, Snapshot } from '../kernel/agents/snapshot'
import { type GrantRequest, requestsOf } from '../kernel/grants/requests'
import { portableSchema } from '../kernel/gate/portable'
import { describeTools } from '../kernel/reply/briefing'
import { describeDate } from '../kernel/util/time'

/** A check, with what the agent asks for and costs. Both are absent when `agent` is. */
export interface Inspection extends CheckResult {
  requests?: GrantRequest[]
  promptTokens?: PromptTokens
}

/** All that `agentdir check` reports. It needs no Koishi app. */
export async function inspectDirectory(path: string): Promise<Inspection> {
  const result = await checkDirectory(path)
  const { agent } = result
  if (!agent) return result
  const diagnostics = [...result.diagnostics, ...(await checkDocuments(agent))]
  return { agent, diagnostics, requests: requestsOf(agent), promptTokens: promptTokensOf(agent) }
}

/** Roughly what an agent adds to every request. */
export interface PromptTokens {
  instructions: number
  /** What is added to those: the date, constant lore, and rules such as those for stickers. */
  rules: number
  /** By name: the description and schema of each tool that the model is offered. */
  tools: Record<string, number>
  total: number
}

/** Without what the host, a binding, MCP servers and bridges add, which only a running bot knows. */
export function promptTokensOf(agent: Snapshot): PromptTokens {
  const modelTools = TOOL_SETS.flatMap(({ model = [] }) => model)
  const innerTools = TOOL_SETS.flatMap(({ inner = [] }) => inner).filter(
    (tool) => tool.isFor?.(agent) ?? true,
  )
  const view = { agent, innerTools, sources: [] }
  const tools: Record<string, number> = {}
  for (const { name, description, schema } of describeTools(modelTools, view)) {
    const parameters = portableSchema(schema)
    tools[name] = estimateTokens(JSON.stringify({ name, description, parameters }))
  }
  const instructions = estimateTokens(agent.instructions)
  const added = [...rulesFor(agent), describeDate(agent.timezone, Date.now())]
  const rules = estimateTokens(added.join('\n\n'))
  const total = Object.values(tools).reduce((sum, tokens) => sum + tokens, instructions + rules)
  return { instructions, rules, tools, total }
}
