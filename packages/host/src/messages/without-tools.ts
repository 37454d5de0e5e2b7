import type { ModelMessage, TextPart } from '@ai-sdk/provider-utils'
import { imagesIn } from './images'
import { passagesOf } from './passages'
import { repair } from './repair'

export function hasToolCalls(messages: ModelMessage[]): boolean {
  return messages.some(({ role }) => role === 'tool')
}

/** The results are told as from outside, and the calls go: a model would copy their form. */
function retold(message: ModelMessage): ModelMessage {
  if (message.role === 'assistant' && typeof message.content !== 'string') {
    return { ...message, content: message.content.filter(({ type }) => !type.startsWith('tool-')) }
  }
  if (message.role !== 'tool') return message
  const results = passagesOf(message).filter((passage) => typeof passage === 'string')
  // Quoted, so that no result can pass for a header.
  const text = `[What tools gave you earlier: ${JSON.stringify(results.join('\n'))}]`
  const images = imagesIn([message])
  const caption: TextPart = { type: 'text', text }
  return { role: 'user', content: images.length > 0 ? [caption, ...images] : text }
}

/** The same conversation, for a model that takes neither tool calls nor their results. */
export function withoutToolCalls(messages: ModelMessage[]): ModelMessage[] {
  return hasToolCalls(messages) ? repair(messages.map(retold)) : messages
}
