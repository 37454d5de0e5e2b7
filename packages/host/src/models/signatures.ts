import { createHash } from 'node:crypto'
import type { AgentTool } from '@agentdir/host-api'
import { APICallError } from '@ai-sdk/provider'
import type { ModelMessage } from '@ai-sdk/provider-utils'
import { digestOf, replaceImages } from '../messages/images'
import type { ChatModel } from './providers'
import { type AssistantPart, restoreThoughts } from './reasoning'

// Providers sign or encrypt a model's thoughts, and refuse a request that has them out of place:
// sent to another model or, with Claude, behind anything but the very prompt that they answered.
// So an answer is stored with a digest of its origin, and its thoughts go back only where that fits.
// Claude can be asked to drop them itself, but not through every relay, nor in every thinking mode.

/** Providers ignore options under another's name. */
const ORIGIN = 'agentdir-origin'
const SIGNS_PROMPT = /claude/i
const ABOUT_THOUGHTS = /signature|encrypted.content|reasoning.(?:content|input)|\brs_\w+/i

/** What no digest foretells, such as thoughts that are tied to another account. */
const refusedBy = new WeakMap<ChatModel, WeakSet<AssistantPart>>()

interface Prompt {
  model: ChatModel
  system: string
  tools: AgentTool[]
  messages: ModelMessage[]
}

interface Fitted {
  messages: ModelMessage[]
  /** That of an answer to them. */
  origin: string
}

function partsOf({ role, content }: ModelMessage): AssistantPart[] {
  return role === 'assistant' && typeof content !== 'string' ? content : []
}

/** What the provider attached to a part, to have it back. */
function attachedTo(part: AssistantPart): ModelMessage['providerOptions'] {
  return 'providerOptions' in part ? part.providerOptions : undefined
}

function withOrigin(part: AssistantPart, digest: string): AssistantPart {
  const attached = attachedTo(part)
  if (!attached) return part
  return { ...part, providerOptions: { ...attached, [ORIGIN]: { digest } } } as AssistantPart
}

/** A thought is left out, and a text or call loses its signature. */
function without(message: ModelMessage, isUnfit: (part: AssistantPart) => boolean): ModelMessage {
  const parts = partsOf(message)
  if (!parts.some(isUnfit)) return message
  const content = parts.flatMap((part) => {
    if (!isUnfit(part)) return part
    return part.type === 'reasoning' ? [] : { ...part, providerOptions: undefined }
  })
  return { ...message, content } as ModelMessage
}

/** The messages with only the thoughts that are in place. */
function fit(
  { model, system, tools, messages }: Prompt,
  isRefused: (part: AssistantPart) => boolean,
): Fitted {
  const signsPrompt = SIGNS_PROMPT.test(model.modelId)
  const hash = createHash('sha256').update(`${model.provider} ${model.modelId}`)
  const digestSoFar = (): string => hash.copy().digest('base64url')
  const offered = tools.map((tool) => [tool.name, tool.description, tool.inputSchema.jsonSchema])
  if (signsPrompt) hash.update(JSON.stringify([system, offered]))

  function isOutOfPlace(part: AssistantPart): boolean {
    const attached = attachedTo(part)
    if (!attached) return false
    const digest = attached[ORIGIN]?.digest
    // Version 0.1 stored no origin.
    return digest === undefined ? signsPrompt : digest !== digestSoFar()
  }

  const fitting = messages.map(restoreThoughts).map((message) => {
    const sent = without(message, (part) => isRefused(part) || isOutOfPlace(part))
    if (signsPrompt) hash.update(JSON.stringify(replaceImages([sent], digestOf)))
    return sent
  })
  return { messages: fitting, origin: digestSoFar() }
}

function isAboutThoughts(error: unknown): boolean {
  return (
    APICallError.isInstance(error) && ABOUT_THOUGHTS.test(`${error.message} ${error.responseBody}`)
  )
}

/** Sends a prompt with the thoughts that its model can take, and with none if it refuses those. */
export async function withFittingThoughts<Answer extends { content: AssistantPart[] }>(
  prompt: Prompt,
  send: (messages: ModelMessage[]) => Promise<Answer>,
): Promise<Answer> {
  async function ask({ messages, origin }: Fitted): Promise<Answer> {
    const answer = await send(messages)
    return { ...answer, content: answer.content.map((part) => withOrigin(part, origin)) }
  }

  const refused = refusedBy.get(prompt.model) ?? new WeakSet()
  const fitted = fit(prompt, (part) => refused.has(part))
  try {
    return await ask(fitted)
  } catch (error) {
    const thoughts = fitted.messages
      .flatMap(partsOf)
      .filter((part) => part.type === 'reasoning' || attachedTo(part))
    if (thoughts.length === 0 || !isAboutThoughts(error)) throw error
    const answer = await ask(fit(prompt, (part) => refused.has(part) || thoughts.includes(part)))
    // Only success shows that they were the cause.
    for (const part of thoughts) refused.add(part)
    refusedBy.set(prompt.model, refused)
    return answer
  }
}
