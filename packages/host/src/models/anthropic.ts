import type { LanguageModelV3Message, LanguageModelV3Prompt } from '@ai-sdk/provider'

/** How many messages from the start of a request it shares with other requests. */
export interface Shared {
  /** With the one before. */
  earlier: number
  /** With later ones that lack its end, as the next turn lacks this one's notes. */
  lasting: number
}

/**
 * Anthropic caches a prompt only up to a breakpoint, takes four of them, and from each looks only 20
 * blocks back for what an earlier request left. These are the system prompt, which comes first, the
 * two shared parts, and the end. Some relays refuse the option that lets Anthropic place one.
 */
function withBreakpoints(prompt: LanguageModelV3Prompt, shared: Shared): LanguageModelV3Prompt {
  const marked = [0, shared.earlier, shared.lasting, prompt.length - 1]
  return prompt.map((message, index) => {
    if (!marked.includes(index)) return message
    const { providerOptions } = message
    const anthropic = { ...providerOptions?.anthropic, cacheControl: { type: 'ephemeral' } }
    return { ...message, providerOptions: { ...providerOptions, anthropic } }
  })
}

/** Other models write ids of calls such as `functions.roll:0`, and use them again. Both are refused. */
function withPlainIds(prompt: LanguageModelV3Prompt): LanguageModelV3Prompt {
  const taken = new Set<string>()
  const renamed = new Map<string, string[]>()

  function nameCall(id: string): string {
    const plain = id.replace(/[^\w-]/g, '_')
    const name = plain && !taken.has(plain) ? plain : `${plain}_${taken.size}`
    taken.add(name)
    renamed.set(id, [...(renamed.get(id) ?? []), name])
    return name
  }

  return prompt.map((message) => {
    if (message.role !== 'assistant' && message.role !== 'tool') return message
    const content = message.content.map((part) => {
      if (part.type === 'tool-call') return { ...part, toolCallId: nameCall(part.toolCallId) }
      if (part.type !== 'tool-result') return part
      return { ...part, toolCallId: renamed.get(part.toolCallId)?.shift() ?? part.toolCallId }
    })
    return { ...message, content } as LanguageModelV3Message
  })
}

/** Without `shared`, nothing is cached, since writing to the cache costs more than plain input. */
export function adaptToAnthropic(
  prompt: LanguageModelV3Prompt,
  shared?: Shared,
): LanguageModelV3Prompt {
  const valid = withPlainIds(prompt)
  return shared ? withBreakpoints(valid, shared) : valid
}
