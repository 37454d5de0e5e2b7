import { setTimeout as sleep } from 'node:timers/promises'
import type { AgentTool } from '@agentdir/host-api'
import { untilAborted, withDeadline } from '@agentdir/kit'
import type { LanguageModelV3FunctionTool, SharedV3Warning } from '@ai-sdk/provider'
import {
  asSchema,
  type FlexibleSchema,
  type ModelMessage,
  type Schema,
} from '@ai-sdk/provider-utils'
import { AnswerBuilder, type ModelAnswer } from './answer'
import type { Models, Profile } from './catalog'
import { diagnose } from './failure'
import { promptFor } from './prompt'
import type { ChatModel } from './providers'
import { restoreThoughts } from './reasoning'

const FIRST_RETRY_MS = 300
/** Nobody in a chat waits longer, so a provider that asks for more has failed. */
const MAX_RETRY_MS = 60_000

export interface ModelRequest {
  model: ChatModel
  system: string
  tools: AgentTool[]
  messages: ModelMessage[]
  /** The first message of the running turn, from which on nothing is left out. */
  turnStart?: ModelMessage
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
async function stream(
  { model, system, messages, tools, onDelta }: ModelRequest,
  { protocol, temperature, maxOutputTokens }: Profile,
  abortSignal: AbortSignal,
  onWarning: (warning: SharedV3Warning) => void,
): Promise<ModelAnswer> {
  const version: string = model.specificationVersion
  if (version !== 'v3') throw new Error(`it implements "${version}": make it with AI SDK 6`)
  const restored = messages.map(restoreThoughts)
  const prompt = await promptFor({ model, system, messages: restored }, abortSignal)
  const declared = await Promise.all(tools.map((tool) => declare(tool, protocol?.strictTools)))
  const response = await model.doStream({
    prompt,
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

/** Calls one model when its provider has room, and again after a failure that may pass. */
export async function callModel(
  models: Models,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<ModelAnswer> {
  const { config, logger } = models
  const { modelTimeout, maxRetries } = config
  const profile = models.profileOf(request.model)
  const late = (): Error =>
    new DOMException(`timed out after ${modelTimeout} s (modelTimeout)`, 'TimeoutError')
  const deadline = { signal, ms: modelTimeout * 1000, late }
  const warnOnce = (warning: SharedV3Warning): void => {
    // The other warnings name no setting, and may quote the chat.
    if (warning.type === 'other' || profile.warnedOf.has(warning.feature)) return
    profile.warnedOf.add(warning.feature)
    const { feature, details = 'not supported' } = warning
    logger.warn('model "%s", %s: %s', request.model.modelId, feature, details)
  }
  const attempt = (): Promise<ModelAnswer> =>
    withDeadline(deadline, (limited) => stream(request, profile, limited, warnOnce))

  for (let retries = 0; ; retries++) {
    try {
      return await untilAborted(signal, profile.queue(attempt))
    } catch (cause) {
      signal.throwIfAborted()
      const error = diagnose(cause, request.model.modelId, profile.apiKey)
      // Spread out, so that channels which failed together do not return together.
      const backoff = FIRST_RETRY_MS * 2 ** retries * (1 + Math.random() / 2)
      const wait = error.retryAfterMs ?? backoff
      if (error.kind !== 'transient' || retries >= maxRetries || wait > MAX_RETRY_MS) throw error
      logger.info('%s; trying again in %d ms', error.message, Math.round(wait))
      await sleep(wait, undefined, { signal })
    }
  }
}
