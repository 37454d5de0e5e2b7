import type { AgentTool } from '@agentdir/host-api'
import { estimateTokens, head, tail } from '@agentdir/kit'
import type { ModelMessage } from '@ai-sdk/provider-utils'
import { asImage } from './images'

const TOKENS_PER_MESSAGE = 4
const TOKENS_PER_IMAGE = 1000
const GAP = '\n[… left out …]\n'

type Part = Exclude<ModelMessage['content'], string>[number]

export function tokensIn(value: unknown): number {
  return estimateTokens(typeof value === 'string' ? value : (JSON.stringify(value) ?? ''))
}

function costOfPart(part: Part): number {
  if (asImage(part)) return TOKENS_PER_IMAGE
  // Without the signatures that providers attach, which are long and cost nothing.
  return tokensIn('text' in part ? part.text : { ...part, providerOptions: undefined })
}

/** An estimate, in tokens. */
export function costOf(messages: ModelMessage[]): number {
  let tokens = messages.length * TOKENS_PER_MESSAGE
  for (const { content } of messages) {
    if (typeof content === 'string') tokens += tokensIn(content)
    else for (const part of content) tokens += costOfPart(part)
  }
  return tokens
}

/** What a request costs before its first message. */
export function overheadOf({ system, tools }: { system: string; tools: AgentTool[] }): number {
  const offered = tools.map((tool) => [tool.name, tool.description, tool.inputSchema.jsonSchema])
  return tokensIn(system) + tokensIn(offered)
}

/** An estimate of a whole request. */
export function sizeOf(request: {
  system: string
  tools: AgentTool[]
  messages: ModelMessage[]
}): number {
  return overheadOf(request) + costOf(request.messages)
}

/** Takes the middle out of a text that is longer than about `maxTokens`. */
export function clip(text: string, maxTokens: number): string {
  const tokens = tokensIn(text)
  if (tokens <= maxTokens + tokensIn(GAP)) return text
  const half = Math.floor((text.length * maxTokens) / tokens / 2)
  return head(text, half) + GAP + tail(text, half)
}
