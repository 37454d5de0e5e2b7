import { createRequire } from 'node:module'
import type { LanguageModelV3Message, LanguageModelV3Prompt } from '@ai-sdk/provider'
import type { ModelMessage } from 'ai'
import type * as Sdk from 'ai/internal'
import type { ChatModel } from './providers'

type Part = Exclude<ModelMessage['content'], string>[number]

/** The SDK's core costs megabytes, so it is loaded with the first image or file. */
const load = createRequire(__filename)

/** Whether providers take the part in the form that it is stored in. */
function isReady(part: Part): boolean {
  if (part.type === 'text') return part.text !== ''
  if (part.type === 'tool-result') return part.output.type !== 'content'
  return part.type === 'reasoning' || part.type === 'tool-call'
}

function withParts(message: ModelMessage): ModelMessage {
  if (message.role === 'system' || typeof message.content !== 'string') return message
  return { ...message, content: [{ type: 'text', text: message.content }] } as ModelMessage
}

/** Puts messages, as `repair` leaves them, into the form that providers take. */
export async function promptFor(
  { model, system, messages }: { model: ChatModel; system: string; messages: ModelMessage[] },
  abortSignal: AbortSignal,
): Promise<LanguageModelV3Prompt> {
  if (messages.every(({ content }) => typeof content === 'string' || content.every(isReady))) {
    const conversation = messages.map(withParts) as LanguageModelV3Message[]
    return [{ role: 'system', content: system }, ...conversation]
  }
  const { convertToLanguageModelPrompt } = load('ai/internal') as typeof Sdk
  return convertToLanguageModelPrompt({
    prompt: { system, messages },
    supportedUrls: await model.supportedUrls,
    download: undefined,
    abortSignal,
  })
}
