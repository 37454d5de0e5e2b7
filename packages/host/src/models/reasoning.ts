import type { LanguageModelV3Prompt } from '@ai-sdk/provider'
import type { AssistantContent, ModelMessage } from '@ai-sdk/provider-utils'

export type AssistantPart = Exclude<AssistantContent, string>[number]

/** Marks reasoning that came as text. Providers ignore options under another's name. */
const INLINE = 'agentdir-inline'

/** Code is matched too, so that a tag in it stays text. */
const CODE_OR_THOUGHT = /```[^]*?```|`[^`\n]*`|<(think|thinking|thought)>([^]*?)(<\/\1>|$)/g
// Anywhere else, a tag without its partner is one that the answer talks about.
const LEADING_TAG = /^\s*<(think|thinking|thought)>/
const CLOSING_AT_AN_EDGE = /<\/think>(?:(?<=(?:^[ \t]*|[.!?。！？])<\/think>)|(?=[ \t]*$))/m
/** Not in backticks. */
const OPENING_TAG = /(?<!`)<think>/

/** By their makers' own names. Others who serve these models may refuse a reasoning field. */
const DEMANDS_THOUGHTS = /^(?:deepseek-(?:flash|v\d)|kimi-)/i

function hasUnpairedFence(text: string): boolean {
  return text.split('```').length % 2 === 0
}

/** Some chat templates put the opening tag in the prompt, so that the answer has only its end. */
function beginsInThought(text: string): boolean {
  const end = text.search(CLOSING_AT_AN_EDGE)
  if (end < 0) return false
  const [before, after] = [text.slice(0, end), text.slice(end)]
  // A stray fence in the reasoning is not closed by the answer, whose own fences come in pairs.
  const isCode = hasUnpairedFence(before) && hasUnpairedFence(after)
  return !isCode && !OPENING_TAG.test(before)
}

/** Completes a thought at the start of the text, which was cut off or opened by the prompt. */
function withBothTags(text: string): string {
  const [, tag] = LEADING_TAG.exec(text) ?? []
  if (tag) return text.includes(`</${tag}>`) ? text : `${text}</${tag}>`
  return beginsInThought(text) ? `<think>${text}` : text
}

function separate(part: AssistantPart): AssistantPart[] {
  if (part.type !== 'text') return [part]
  const thoughts: AssistantPart[] = []
  const spoken = withBothTags(part.text).replace(
    CODE_OR_THOUGHT,
    (match, tag: string | undefined, text: string, closing: string) => {
      if (!tag || !closing) return match
      thoughts.push({ type: 'reasoning', text, providerOptions: { [INLINE]: { tag } } })
      return ''
    },
  )
  if (thoughts.length === 0) return [part]
  return spoken.trim() ? [...thoughts, { ...part, text: spoken.trim() }] : thoughts
}

/** Turns `<think>` in an answer's text into reasoning parts, which are never sent to the chat. */
export function separateThoughts(content: AssistantPart[]): AssistantPart[] {
  return content.flatMap(separate)
}

/**
 * Gives thoughts back in the form that they came in, since a server that writes them inline may
 * refuse a reasoning field. Only those that led to a tool call are needed again.
 */
export function restoreThoughts(message: ModelMessage): ModelMessage {
  if (message.role !== 'assistant' || typeof message.content === 'string') return message
  const isNeeded = message.content.some(({ type }) => type === 'tool-call')
  const content = message.content.flatMap((part): AssistantPart[] => {
    if (part.type !== 'reasoning') return [part]
    const tag = part.providerOptions?.[INLINE]?.tag
    if (typeof tag !== 'string') return [part]
    return isNeeded ? [{ type: 'text', text: `<${tag}>${part.text}</${tag}>\n` }] : []
  })
  return { ...message, content }
}

/**
 * DeepSeek and Kimi refuse a history with an answer that has no thoughts, as another model leaves
 * it. A space will do, and an empty text will not always.
 */
export function padThoughts(prompt: LanguageModelV3Prompt, modelId: string): LanguageModelV3Prompt {
  if (!DEMANDS_THOUGHTS.test(modelId)) return prompt
  return prompt.map((message) => {
    if (message.role !== 'assistant') return message
    if (message.content.some((part) => part.type === 'reasoning' && part.text)) return message
    return { ...message, content: [{ type: 'reasoning', text: ' ' }, ...message.content] }
  })
}
