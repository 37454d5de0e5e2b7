import type { ModelMessage, ToolResultPart } from '@ai-sdk/provider-utils'
import { repair } from './repair'
import { clip, costOf, tokensIn } from './tokens'

const REMOVED = '[This result was removed to save space. If you need it, call the tool again.]'
/** A result this short saves next to nothing, and may be all that tells what happened. */
const MAX_KEPT_RESULT_TOKENS = 50
const MIN_CLIPPED_TOKENS = 100

function mapResults(
  message: ModelMessage,
  replace: (output: ToolResultPart['output']) => string | undefined,
): ModelMessage {
  if (message.role !== 'tool') return message
  const content = message.content.map((part) => {
    const value = part.type === 'tool-result' ? replace(part.output) : undefined
    return value === undefined ? part : { ...part, output: { type: 'text' as const, value } }
  })
  return { ...message, content }
}

/** Leaves a note in place of each long result, so that the model knows to ask again. */
export function withoutToolOutput(message: ModelMessage): ModelMessage {
  return mapResults(message, (output) =>
    tokensIn(output) > MAX_KEPT_RESULT_TOKENS ? REMOVED : undefined,
  )
}

function clipped(message: ModelMessage, maxTokens: number): ModelMessage {
  if (message.role !== 'user') {
    return mapResults(message, (output) => {
      if (!('value' in output) || tokensIn(output.value) <= maxTokens) return undefined
      const { value } = output
      return clip(typeof value === 'string' ? value : JSON.stringify(value), maxTokens)
    })
  }
  if (typeof message.content === 'string') {
    return { ...message, content: clip(message.content, maxTokens) }
  }
  const content = message.content.map((part) =>
    part.type === 'text' ? { ...part, text: clip(part.text, maxTokens) } : part,
  )
  return { ...message, content }
}

/**
 * About half of a request that a model found too long, or nothing if it cannot be made shorter.
 * Earlier tool output goes first, then earlier talk, and only then the middle of the turn's texts.
 */
export function shrink(
  messages: ModelMessage[],
  turnStart?: ModelMessage,
): ModelMessage[] | undefined {
  const before = costOf(messages)
  const found = messages.findLastIndex(({ content }) => content === turnStart?.content)
  const start = found < 0 ? messages.findLastIndex(({ role }) => role === 'user') : found
  let current = messages.slice(start)
  let room = before / 2 - costOf(current)

  const past = messages.slice(0, start).map(withoutToolOutput)
  const lastLeftOut = past.findLastIndex((message) => (room -= costOf([message])) < 0)
  const kept = past.filter(({ role }, index) => index > lastLeftOut || role === 'system')

  for (let limit = before / 2; limit >= MIN_CLIPPED_TOKENS; limit /= 2) {
    if (costOf(current) <= before / 2) break
    current = messages.slice(start).map((message) => clipped(message, limit))
  }
  const shorter = repair([...kept, ...current])
  return costOf(shorter) < before ? shorter : undefined
}
