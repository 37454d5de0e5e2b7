import type { ToolCall, Usage } from '@agentdir/host-api'
import {
  InvalidResponseDataError,
  type LanguageModelV3StreamPart as StreamPart,
  type LanguageModelV3ToolCall,
  type LanguageModelV3Usage,
} from '@ai-sdk/provider'
import {
  convertToBase64,
  type ReasoningPart,
  safeParseJSON,
  type TextPart,
} from '@ai-sdk/provider-utils'
import { EmptyAnswerError } from './failure'
import { type AssistantPart, separateThoughts } from './reasoning'

/** An empty answer is how a model stays silent, unless it ended for one of these reasons. */
const CUT_OFF = ['content-filter', 'length', 'error']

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

type Fragment = Extract<StreamPart, { type: `${'text' | 'reasoning'}-${string}` }>

/** What an answer says, without its reasoning. */
export function textIn(content: AssistantPart[]): string {
  return content
    .map((part) => (part.type === 'text' ? part.text : ''))
    .join('')
    .trim()
}

function isFragment(part: StreamPart): part is Fragment {
  return part.type.startsWith('text-') || part.type.startsWith('reasoning-')
}

/** Some relays end a whole answer so. A connection that breaks is reported otherwise. */
function isMissingFinishReason(error: unknown): boolean {
  return InvalidResponseDataError.isInstance(error) && error.message.includes('finish reason')
}

function usageOf(reported?: LanguageModelV3Usage): Usage {
  const inputTokens = reported?.inputTokens.total
  const outputTokens = reported?.outputTokens.total
  return {
    inputTokens,
    outputTokens,
    totalTokens: inputTokens === undefined ? outputTokens : inputTokens + (outputTokens ?? 0),
    inputTokenDetails: { cacheReadTokens: reported?.inputTokens.cacheRead },
  }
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

/** Puts an answer together from the parts that a provider streams. */
export class AnswerBuilder {
  private readonly content: AssistantPart[] = []
  private readonly calls: RequestedToolCall[] = []
  /** The texts and thoughts that are still being written, by their kind and id. */
  private readonly open = new Map<string, TextPart | ReasoningPart>()
  private ending?: Extract<StreamPart, { type: 'finish' }>

  constructor(private readonly toolNames: string[]) {}

  async add(part: StreamPart): Promise<void> {
    if (isFragment(part)) this.addFragment(part)
    else if (part.type === 'tool-call') await this.addCall(part)
    else if (part.type === 'finish') this.ending = part
    else if (part.type === 'error' && !isMissingFinishReason(part.error)) throw part.error
    else if (part.type === 'file') {
      const { data, mediaType, providerMetadata: providerOptions } = part
      this.content.push({ type: 'file', data: convertToBase64(data), mediaType, providerOptions })
    }
  }

  finish(): ModelAnswer {
    const { calls, ending } = this
    const written = this.content.filter((part) => part.type !== 'text' || part.text)
    if (!ending && written.length === 0) throw new Error('the answer was empty')

    const content = separateThoughts(written)
    const usage = usageOf(ending?.usage)
    const reason = ending?.finishReason.unified ?? 'other'
    if (CUT_OFF.includes(reason) && calls.length === 0 && !textIn(content)) {
      throw new EmptyAnswerError(reason, usage)
    }
    return { content, calls, usage }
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
  return {
    inputTokens: add(a?.inputTokens, b.inputTokens),
    outputTokens: add(a?.outputTokens, b.outputTokens),
    totalTokens: add(a?.totalTokens, b.totalTokens),
    inputTokenDetails: {
      cacheReadTokens: add(
        a?.inputTokenDetails?.cacheReadTokens,
        b.inputTokenDetails?.cacheReadTokens,
      ),
    },
  }
}
