import type { ToolCall, Usage } from '@agentdir/host-api'
import { readSpeech } from '@agentdir/kit'
import {
  InvalidResponseDataError,
  JSONParseError,
  type LanguageModelV3Content,
  type LanguageModelV3FunctionTool,
  type LanguageModelV3GenerateResult,
  type LanguageModelV3StreamPart as StreamPart,
  type LanguageModelV3ToolCall,
  type LanguageModelV3Usage,
} from '@ai-sdk/provider'
import {
  convertToBase64,
  createIdGenerator,
  type ModelMessage,
  type ReasoningPart,
  safeParseJSON,
  type TextPart,
} from '@ai-sdk/provider-utils'
import { tokensIn } from '../messages/tokens'
import { AnswerError, CutError } from './failure'
import { type AssistantPart, separateThoughts } from './reasoning'
import { callsIn, isMeantToRun } from './written-calls'

// Finish reasons in the providers' own words, most of which the SDK knows only as "other".
const CENSORED = /sensitive|content_filter|safety|prohibited|blocklist|recitation/i
const BROKEN = /error|abort|insufficient_system_resource|malformed|unexpected_tool_call/i
const OVERFLOW = /context_window/

/** Mistral takes no other form of id than nine letters and digits. */
const newCallId = createIdGenerator({ size: 9 })

export interface RequestedToolCall extends ToolCall {
  /** Set if the tool does not exist or its input is not JSON. */
  problem?: string
}

export interface ModelAnswer {
  /** As it is stored, reasoning included. */
  content: AssistantPart[]
  calls: RequestedToolCall[]
  usage: Usage
}

type Ending = Extract<StreamPart, { type: 'finish' }>
type Fragment = Extract<StreamPart, { type: `${'text' | 'reasoning'}-${string}` }>

/** What an answer says, without its reasoning. */
export function textIn(content: AssistantPart[]): string {
  return content
    .map((part) => (part.type === 'text' ? part.text : ''))
    .join('')
    .trim()
}

/** The content with `text` in the place of all its texts. */
export function withText(content: AssistantPart[], text: string): AssistantPart[] {
  const first = content.find(({ type }) => type === 'text')
  return content.flatMap((part): AssistantPart[] => {
    if (part.type !== 'text') return [part]
    return part === first && text ? [{ ...part, text }] : []
  })
}

function isFragment(part: StreamPart): part is Fragment {
  return part.type.startsWith('text-') || part.type.startsWith('reasoning-')
}

/** Some relays end a whole answer so. */
function isMissingFinishReason(error: unknown): boolean {
  return InvalidResponseDataError.isInstance(error) && error.message.includes('finish reason')
}

/** The SDK for compatible servers knows OpenAI's name for it, but not Kimi's or DeepSeek's. */
function cachedIn(reported?: LanguageModelV3Usage): number | undefined {
  const own = reported?.raw?.cached_tokens ?? reported?.raw?.prompt_cache_hit_tokens
  return typeof own === 'number' ? own : reported?.inputTokens.cacheRead
}

function usageOf(reported?: LanguageModelV3Usage): Usage {
  const inputTokens = reported?.inputTokens.total
  const outputTokens = reported?.outputTokens.total
  return {
    inputTokens,
    outputTokens,
    totalTokens: inputTokens === undefined ? outputTokens : inputTokens + (outputTokens ?? 0),
    inputTokenDetails: {
      cacheReadTokens: cachedIn(reported),
      cacheWriteTokens: reported?.inputTokens.cacheWrite,
    },
  }
}

/** Fills in what a provider did not report. Relays leave figures out, or give zeros. */
export function withEstimates(usage: Usage, guess: { input: number; output: number }): Usage {
  const inputTokens = usage.inputTokens || guess.input
  const outputTokens = usage.outputTokens || guess.output
  const totalTokens = inputTokens + outputTokens
  const estimated = totalTokens !== usage.totalTokens
  return { ...usage, inputTokens, outputTokens, totalTokens, estimated }
}

async function parseCall(
  { toolCallId, toolName, input }: LanguageModelV3ToolCall,
  offered: string[],
): Promise<RequestedToolCall> {
  // Many models write nothing for a tool without inputs.
  const parsed = await safeParseJSON({ text: input.trim() || '{}' })
  const call = { toolCallId, toolName, args: parsed.success ? parsed.value : input }
  if (!offered.includes(toolName)) {
    const available = offered.join(', ') || 'none'
    return { ...call, problem: `Unavailable tool '${toolName}'. Available tools: ${available}.` }
  }
  if (parsed.success) return call
  return { ...call, problem: `Invalid input for tool ${toolName}: ${parsed.error.message}` }
}

/** Why an answer that ended so is of no use. An empty one is otherwise how a model stays silent. */
function objectionTo(ending: Ending, isEmpty: boolean): AnswerError | undefined {
  const { unified, raw = '' } = ending.finishReason
  const reason = `the finish reason "${raw || unified}"`
  const isBlocked = Object.values(ending.providerMetadata ?? {}).some(
    ({ promptFeedback }) => Object(promptFeedback).blockReason === raw,
  )
  if (isBlocked) return new AnswerError('moderated', `the request was blocked for "${raw}"`)
  // With words, and with no such reason of the provider's, it is the model that declines.
  if (CENSORED.test(raw) || (unified === 'content-filter' && (isEmpty || raw === 'refusal'))) {
    return new AnswerError('censored', `the answer was stopped, with ${reason}`)
  }
  if (BROKEN.test(raw)) return new AnswerError('transient', `the answer broke off, with ${reason}`)
  if (!isEmpty) return undefined

  const empty = `the answer was empty, with ${reason}`
  if (OVERFLOW.test(raw)) return new AnswerError('overflow', empty)
  if (unified === 'length') return new AnswerError('rejected', empty, 'maxOutputTokens')
  return unified === 'error' ? new AnswerError('transient', empty) : undefined
}

/** Puts an answer together from the parts that a provider streams. */
export class AnswerBuilder {
  private readonly content: AssistantPart[] = []
  private readonly calls: RequestedToolCall[] = []
  /** The texts and thoughts that are still being written, by their kind and id. */
  private readonly open = new Map<string, TextPart | ReasoningPart>()
  /** Of tool calls, which are not in `content` until they are whole. */
  private inputs = ''
  private ending?: Ending

  constructor(
    private readonly tools: LanguageModelV3FunctionTool[],
    /** Those that it answers. */
    private readonly messages: ModelMessage[],
  ) {}

  /** As far as the provider has reported it. */
  get usage(): Usage {
    return usageOf(this.ending?.usage)
  }

  /** An estimate of all that the model has written so far. */
  get writtenTokens(): number {
    const texts = this.content.map((part) => ('text' in part ? part.text : ''))
    return tokensIn(texts.join('') + this.inputs)
  }

  get hasFinishReason(): boolean {
    const { raw, unified = 'other' } = this.ending?.finishReason ?? {}
    return raw !== undefined || !['other', 'error'].includes(unified)
  }

  async add(part: StreamPart): Promise<void> {
    if (isFragment(part)) this.addFragment(part)
    else if (part.type === 'tool-input-delta') this.inputs += part.delta
    else if (part.type === 'finish') this.ending = part
    else if (part.type !== 'error') await this.addContent(part)
    // Its own message would quote the chat.
    else if (JSONParseError.isInstance(part.error)) {
      throw new CutError('in the middle of a chunk')
    } else if (!isMissingFinishReason(part.error)) throw part.error
  }

  /** Takes an answer that came in one piece. */
  async addWhole({ content, ...ending }: LanguageModelV3GenerateResult): Promise<void> {
    for (const part of content) await this.addContent(part)
    this.ending = { type: 'finish', ...ending }
  }

  /** Resolves to nothing if the model wrote protocol text of which no answer can be made. */
  async finish(): Promise<ModelAnswer | undefined> {
    const { calls, ending, tools, usage } = this
    const content = separateThoughts(this.content.filter((it) => it.type !== 'text' || it.text))
    const text = textIn(content)
    const objection = ending && objectionTo(ending, !text && calls.length === 0)
    if (objection) throw objection

    const { speech, markup } = readSpeech(text, this.toolNames)
    if (speech === text) return { content, calls, usage }

    const spoken = withText(content, speech)
    // Beside real calls, the markup is a copy of them.
    if (calls.length > 0) return { content: spoken, calls, usage }
    const mayRun = markup && isMeantToRun({ speech, markup }, this.messages)
    const written = (mayRun ? callsIn(markup, tools) : []).map(({ name, input }) => {
      return { type: 'tool-call', toolCallId: newCallId(), toolName: name, input } as const
    })
    if (written.length === 0 && (markup || !speech)) return undefined
    return {
      content: [...spoken, ...written],
      calls: written.map(({ toolCallId, toolName, input }) => ({
        toolCallId,
        toolName,
        args: input,
      })),
      usage,
    }
  }

  private get toolNames(): string[] {
    return this.tools.map(({ name }) => name)
  }

  private async addContent(part: StreamPart | LanguageModelV3Content): Promise<void> {
    if (part.type === 'tool-call') await this.addCall(part)
    else if (part.type === 'text' || part.type === 'reasoning') {
      this.content.push({
        type: part.type,
        text: part.text,
        providerOptions: part.providerMetadata,
      })
    } else if (part.type === 'file') {
      const { data, mediaType, providerMetadata: providerOptions } = part
      this.content.push({ type: 'file', data: convertToBase64(data), mediaType, providerOptions })
    }
  }

  private addFragment(fragment: Fragment): void {
    const type = fragment.type.startsWith('text') ? 'text' : 'reasoning'
    const key = `${type} ${fragment.id}`
    const block: TextPart | ReasoningPart = this.open.get(key) ?? { type, text: '' }
    if (!this.open.has(key)) this.content.push(block)
    this.open.set(key, block)

    if ('delta' in fragment) block.text += fragment.delta
    // Such as the signature of a thought, which the provider wants back.
    if (fragment.providerMetadata) block.providerOptions = fragment.providerMetadata
    if (fragment.type.endsWith('-end')) this.open.delete(key)
  }

  private async addCall(part: LanguageModelV3ToolCall): Promise<void> {
    const call = await parseCall(part, this.toolNames)
    const { toolCallId, toolName, args, problem } = call
    // Providers refuse a history in which an input is a broken string.
    const input = problem && typeof args !== 'object' ? {} : args
    const providerOptions = part.providerMetadata
    this.content.push({ type: 'tool-call', toolCallId, toolName, input, providerOptions })
    this.calls.push(call)
  }
}

/** The sum of two usages. A figure that neither reports stays unknown. */
export function addUsage(a: Usage | undefined, b: Usage): Usage {
  const add = (x?: number, y?: number): number | undefined => (x === undefined ? y : x + (y ?? 0))
  const [before, more] = [a?.inputTokenDetails, b.inputTokenDetails]
  return {
    inputTokens: add(a?.inputTokens, b.inputTokens),
    outputTokens: add(a?.outputTokens, b.outputTokens),
    totalTokens: add(a?.totalTokens, b.totalTokens),
    inputTokenDetails: {
      cacheReadTokens: add(before?.cacheReadTokens, more?.cacheReadTokens),
      cacheWriteTokens: add(before?.cacheWriteTokens, more?.cacheWriteTokens),
    },
  }
}
