// What the `read` tool gave of a file stays in a history, unless it is taken out with the file.
import type { AgentMessage } from '@agentdir/host-api'
import type { ModelMessage } from '@ai-sdk/provider-utils'

/** No longer than any output, since a stored line is overwritten in its place. */
const TAKEN_BACK = { type: 'text', value: '-' }

function partsOf(message: AgentMessage): Exclude<ModelMessage['content'], string>[number][] {
  const { content } = message as ModelMessage
  return Array.isArray(content) ? content : []
}

/** The ids of a message's calls that open one of `addresses`. */
export function readsIn(message: AgentMessage, addresses: string[]): string[] {
  return partsOf(message).flatMap((part) =>
    part.type === 'tool-call' && addresses.includes(Object(part.input).uri) ? part.toolCallId : [],
  )
}

/** Gives the message itself if it has the result of none of these calls. */
export function withoutReads(message: AgentMessage, callIds: string[]): AgentMessage {
  const parts = partsOf(message)
  const content = parts.map((part) =>
    part.type === 'tool-result' && part.toolName === 'read' && callIds.includes(part.toolCallId)
      ? { ...part, output: TAKEN_BACK }
      : part,
  )
  const isSame = content.every((part, index) => part === parts[index])
  return isSame ? message : ({ ...message, content } as AgentMessage)
}
