import type { AssistantContent, ModelMessage } from '@ai-sdk/provider-utils'

export type AssistantPart = Exclude<AssistantContent, string>[number]

/** Marks reasoning that came as text. Providers ignore options under another's name. */
const INLINE = 'agentdir-inline'

/** Code is matched too, so that a tag in it stays text. */
const CODE_OR_THOUGHT = /```[^]*?```|`[^`\n]*`|<(think|thinking|thought)>([^]*?)<\/\1>/g
// Anywhere else, a tag without its partner is one that the answer talks about.
const LEADING_TAG = /^\s*<(think|thinking|thought)>/
const CLOSING_AT_AN_EDGE = /(?<=^[ \t]*|[.!?。！？])<\/think>|<\/think>(?=[ \t]*$)/m
/** Not in backticks. */
const OPENING_TAG = /(?<!`)<think>/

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
    (match, tag: string | undefined, text: string) => {
      if (!tag) return match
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
