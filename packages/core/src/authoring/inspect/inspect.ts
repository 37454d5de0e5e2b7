import { checkDirectory } from '../../kernel/agents/check'
import type { CheckResult } from '../../kernel/agents/snapshot'
import { type Request, requestsOf } from '../../kernel/grants/requests'
import { type PromptTokens, promptTokensOf } from './prompt-tokens'

/** A check, with what the agent asks for and costs. Both are absent when `agent` is. */
export interface Inspection extends CheckResult {
  requests?: Request[]
  promptTokens?: PromptTokens
}

/** All that `agentdir check` reports. It needs no Koishi app. */
export async function inspectDirectory(path: string): Promise<Inspection> {
  const result = await checkDirectory(path)
  const { agent } = result
  if (!agent) return result
  return { ...result, requests: requestsOf(agent), promptTokens: promptTokensOf(agent) }
}
