import { estimateTokens } from '@agentdir/kit'
import type { Snapshot } from '../../kernel/agents/snapshot'
import { MODEL_TOOLS } from '../../kernel/reply/briefing'
import type { Offering } from '../../kernel/gate/model-tool'

/** Roughly what an agent adds to every request. */
export interface PromptTokens {
  instructions: number
  /** By name: the description and schema of each tool that the model is offered. */
  tools: Record<string, number>
  total: number
}

/** Without what MCP servers and bridges add, which only a running bot knows. */
export function promptTokensOf(agent: Snapshot): PromptTokens {
  const offering: Offering = {
    agent,
    granted: () => [],
    services: { mcp: { of: () => [] }, bridges: { offeredTo: () => [] } },
  }
  const tools: Record<string, number> = {}
  for (const tool of agent.toolBudget > 0 ? MODEL_TOOLS : []) {
    const { name, schema: parameters } = tool
    const description = tool.describe(offering)
    if (description) tools[name] = estimateTokens(JSON.stringify({ name, description, parameters }))
  }
  const instructions = estimateTokens(agent.instructions)
  const total = Object.values(tools).reduce((sum, tokens) => sum + tokens, instructions)
  return { instructions, tools, total }
}
