import type { AgentTool, Usage } from '@agentdir/host-api'
import { untilAborted } from '@agentdir/kit'
import type {
  LanguageModelV3CallOptions,
  LanguageModelV3FunctionTool,
  LanguageModelV3GenerateResult,
  LanguageModelV3Message,
  SharedV3Warning,
} from '@ai-sdk/provider'
import {
  asSchema,
  type FlexibleSchema,
  type ModelMessage,
  safeParseJSON,
  type Schema,
} from '@ai-sdk/provider-utils'
import { toError } from '../errors'
import { sizeOf } from '../messages/tokens'
import { AnswerBuilder, type ModelAnswer, withEstimates } from './answer'
import type { Shared } from './anthropic'
import type { Profile } from './catalog'
import { AnswerError, CutError, failureIn, isCut } from './failure'
import { promptFor } from './prompt'
import type { ChatModel } from './providers'
import { type Wire, wireFor } from './wire'

const CORRECTION: LanguageModelV3Message = {
  role: 'user',
  content: [
    {
      type: 'text',
      text:
        '[From the system: your last answer was not sent, as it was markup and no message. ' +
        'Write only what the chat is to read. To use a tool, call it. To show or quote a call, ' +
        'put it in a code block, with a sentence after the block.]',
    },
  ],
}

/** Of which the answer of each protocol has one. */
const ANSWER_FIELDS = ['choices', 'content', 'output', 'candidates', 'promptFeedback']

/** Whether a model's streams say that they are complete. Those of a few relays never do. */
const marksItsEnd = new WeakMap<ChatModel, boolean>()

export interface ModelRequest {
  model: ChatModel
  system: string
  tools: AgentTool[]
  messages: ModelMessage[]
  /** The first message of the running turn, from which on nothing is left out. */
  turnStart?: ModelMessage
  /** Absent if no later request will begin like this one. */
  shared?: Shared
  /** Requests of one conversation go out with one key, so that its prompt cache hits. */
  conversation?: string
  /** The platform's ids of the messages that the turn answers. */
  asked?: string[]
  /** It is sent only to see whether the provider takes it. */
  isProbe?: boolean
  /** In place of the model's own limit. */
  maxOutputTokens?: number
  onDelta?(): void
  /** Told what each attempt cost whose answer is not used. */
  onWaste?(usage: Usage): void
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

type CallOptions = LanguageModelV3CallOptions & {
  abortSignal: AbortSignal
  tools?: LanguageModelV3FunctionTool[]
}

/** A stream that just stops was cut, unless no stream of this model has ever ended otherwise. */
function checkEnd(model: ChatModel, answer: AnswerBuilder, wire: Wire): void {
  if (answer.hasFinishReason || wire.saidDone) return void marksItsEnd.set(model, true)
  const marks = marksItsEnd.get(model)
  if (marks === false && answer.writtenTokens > 0) return
  marksItsEnd.set(model, marks ?? false)
  throw new CutError('before its end')
}

/** Reads a body that was no stream. The model is handed that same body, and sends no request. */
async function readWhole(
  model: ChatModel,
  options: CallOptions,
  { whole = '', url }: Wire,
): Promise<LanguageModelV3GenerateResult> {
  const parsed = await safeParseJSON({ text: whole })
  if (!parsed.success && whole.startsWith('{')) {
    throw new CutError('before its end')
  }
  const body = Object(parsed.success && parsed.value) as Record<string, unknown>
  const isAnswer =
    !body.error && ANSWER_FIELDS.some((field) => Object.keys(body[field] ?? {}).length > 0)
  if (!isAnswer) throw failureIn(whole, url)
  try {
    return await model.doGenerate(options)
  } catch {
    throw new AnswerError('address', `${url} answers in another protocol than the provider's type`)
  }
}

/** Makes one request. Resolves to nothing if the model wrote only protocol text. */
async function attempt(
  request: ModelRequest,
  options: CallOptions,
  onWarning: (warning: SharedV3Warning) => void,
): Promise<ModelAnswer | undefined> {
  const { model, messages, onDelta, onWaste } = request
  const { abortSignal, tools = [] } = options
  const wire = wireFor(abortSignal)
  const answer = new AnswerBuilder(tools, messages)

  async function read(): Promise<ModelAnswer | undefined> {
    for await (const part of (await model.doStream(options)).stream) {
      await answer.add(part)
      if (part.type === 'stream-start') part.warnings.forEach(onWarning)
      if (part.type === 'text-delta' && part.delta) onDelta?.()
    }
    abortSignal.throwIfAborted()
    if (wire.whole === undefined) checkEnd(model, answer, wire)
    else await answer.addWhole(await readWhole(model, options, wire))
    return answer.finish()
  }

  function charge(): void {
    onWaste?.(withEstimates(answer.usage, { input: sizeOf(request), output: answer.writtenTokens }))
  }

  try {
    const used = await untilAborted(abortSignal, read())
    if (!used) charge()
    return used
  } catch (error) {
    // A plugin that interrupts a turn accounts for the step that it cut off.
    if (abortSignal.aborted && toError(error).name !== 'TimeoutError') throw error
    // Such a model has read the request, even if nothing of its answer has reached us.
    const wasWorking = wire.url !== undefined && (abortSignal.aborted || isCut(error))
    if (wasWorking || answer.writtenTokens > 0 || answer.usage.totalTokens) charge()
    throw error
  }
}

/**
 * Calls the provider itself. The SDK's `streamText` would validate the whole history anew and pass
 * each part through a chain of streams, all for a tool loop that we do not use.
 */
export async function stream(
  request: ModelRequest,
  { protocol, temperature, maxOutputTokens }: Profile,
  abortSignal: AbortSignal,
  onWarning: (warning: SharedV3Warning) => void,
): Promise<ModelAnswer> {
  const { model, system, messages, tools, shared } = request
  const version: string = model.specificationVersion
  if (version !== 'v3') throw new Error(`it implements "${version}": make it with AI SDK 6`)
  const prompt = await promptFor({ model, system, messages }, abortSignal)
  const declared = await Promise.all(tools.map((tool) => declare(tool, protocol?.strictTools)))
  const options: CallOptions = {
    prompt: protocol?.adapt?.(prompt, model.modelId, shared) ?? prompt,
    abortSignal,
    temperature,
    maxOutputTokens: request.maxOutputTokens ?? maxOutputTokens,
    providerOptions: protocol?.providerOptions,
    ...(declared.length > 0 && { tools: declared, toolChoice: { type: 'auto' } }),
  }

  const answer =
    (await attempt(request, options, onWarning)) ??
    (await attempt(request, { ...options, prompt: [...options.prompt, CORRECTION] }, onWarning))
  if (answer) return answer
  throw new AnswerError('markup', 'it twice wrote markup in place of an answer')
}
