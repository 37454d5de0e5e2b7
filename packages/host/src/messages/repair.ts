import type { ModelMessage, ToolCallPart, ToolResultPart } from '@ai-sdk/provider-utils'

const UNANSWERED = 'This call was interrupted, and may or may not have taken effect.'
const OPENING: ModelMessage = { role: 'user', content: '[earlier messages are left out]' }
const CLOSING: ModelMessage = { role: 'user', content: '[answer what you have not yet answered]' }

function callsOf({ role, content }: ModelMessage): ToolCallPart[] {
  if (role !== 'assistant' || typeof content === 'string') return []
  return content.filter((part) => part.type === 'tool-call')
}

/** Providers refuse an assistant message that holds nothing, or only reasoning. */
function isBlank({ role, content }: ModelMessage): boolean {
  if (role !== 'assistant') return false
  if (typeof content === 'string') return !content.trim()
  return content.every((part) =>
    part.type === 'text' ? !part.text.trim() : part.type === 'reasoning',
  )
}

function interrupted({ toolCallId, toolName }: ToolCallPart): ToolResultPart {
  const output = { type: 'error-text', value: UNANSWERED } as const
  return { type: 'tool-result', toolCallId, toolName, output }
}

/** Some providers refuse a request that the assistant begins or ends. */
function framedByUser(messages: ModelMessage[]): ModelMessage[] {
  const spoken = messages.filter(({ role }) => role !== 'system')
  const [first] = spoken
  const framed = spoken.at(-1)?.role === 'assistant' ? [...messages, CLOSING] : messages
  if (first?.role === 'user') return framed
  return framed.toSpliced(first ? framed.indexOf(first) : framed.length, 0, OPENING)
}

/**
 * Makes a valid request of any messages, however they were cut or interrupted: a user speaks first,
 * each call is followed at once by its one result, and no result is without its call.
 */
export function repair(messages: ModelMessage[]): ModelMessage[] {
  const repaired: ModelMessage[] = []
  // Each call starts out as interrupted, until its result turns up. Some providers reuse ids.
  let unanswered: ToolResultPart[] = []

  for (const message of messages) {
    if (message.role === 'tool') {
      for (const part of message.content) {
        if (part.type !== 'tool-result') continue
        const index = unanswered.findIndex(({ toolCallId }) => toolCallId === part.toolCallId)
        const [placeholder] = index < 0 ? [] : unanswered.splice(index, 1)
        if (placeholder) Object.assign(placeholder, part)
      }
    } else if (!isBlank(message)) {
      repaired.push(message)
      const results = callsOf(message).map(interrupted)
      if (results.length === 0) continue
      repaired.push({ role: 'tool', content: results })
      unanswered = [...results]
    }
  }

  return framedByUser(repaired)
}
