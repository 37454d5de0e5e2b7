import type { AgentTool } from '@agentdir/host-api'
import type { LanguageModelV3FunctionTool, SharedV3Warning } from '@ai-sdk/provider'
import {
  asSchema,
  type FlexibleSchema,
  type ModelMessage,
  type Schema,
} from '@ai-sdk/provider-utils'
import { AnswerBuilder, type ModelAnswer } from './answer'
import type { Shared } from './anthropic'
import type { Profile } from './catalog'
import { promptFor } from './prompt'
import type { ChatModel } from './providers'

export interface ModelRequest {
  model: ChatModel
  system: string
  tools: AgentTool[]
  messages: ModelMessage[]
  /** The first message of the running turn, from which on nothing is left out. */
  turnStart?: ModelMessage
  /** Absent if no later request will begin like this one. */
  shared?: Shared
  onDelta?(): void
}

/** A tool's schema, whether it came from `jsonSchema()`, by hand or from Zod. */
export function schemaOf({ inputSchema }: AgentTool): Pick<Schema, 'jsonSchema' | 'validate'> {
  return 'jsonSchema' in inputSchema
    ? (inputSchema as Schema)
    : asSchema(inputSchema as FlexibleSchema)
}

async function declare(tool: AgentTool, strict?: boolean): Promise<LanguageModelV3FunctionTool> {
  const { name, description } = tool
  const inputSchema = await schemaOf(tool).jsonSchema
  return { type: 'function', name, description, inputSchema, strict }
}

/**
 * Calls the provider itself. The SDK's `streamText` would validate the whole history anew and pass
 * each part through a chain of streams, all for a tool loop that we do not use.
 */
export async function stream(
  { model, system, messages, tools, shared, onDelta }: ModelRequest,
  { protocol, temperature, maxOutputTokens }: Profile,
  abortSignal: AbortSignal,
  onWarning: (warning: SharedV3Warning) => void,
): Promise<ModelAnswer> {
  const version: string = model.specificationVersion
  if (version !== 'v3') throw new Error(`it implements "${version}": make it with AI SDK 6`)
  const prompt = await promptFor({ model, system, messages }, abortSignal)
  const declared = await Promise.all(tools.map((tool) => declare(tool, protocol?.strictTools)))
  const response = await model.doStream({
    prompt: protocol?.adapt?.(prompt, shared) ?? prompt,
    abortSignal,
    temperature,
    maxOutputTokens,
    providerOptions: protocol?.providerOptions,
    ...(declared.length > 0 && { tools: declared, toolChoice: { type: 'auto' } }),
  })

  const answer = new AnswerBuilder(tools.map(({ name }) => name))
  for await (const part of response.stream) {
    await answer.add(part)
    if (part.type === 'stream-start') part.warnings.forEach(onWarning)
    if (part.type === 'text-delta' && part.delta) onDelta?.()
  }
  abortSignal.throwIfAborted()
  return answer.finish()
}
