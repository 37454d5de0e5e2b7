import { createHash } from 'node:crypto'
import type { ModelMessage, TextPart } from '@ai-sdk/provider-utils'
import { asImage, digestOf, type Image, joinedIfText, type Part } from './images'

const LEFT_OUT = '[left out: the content filter refused it]'
/** The marks before a line of a member's message or of a summary. */
const MARKS = /^(?:> )*/
const HEADER = /^\[message(?: \w+="(?:[^"\\]|\\.)*")+\]$/
/** The attributes of a header that hold what members wrote. */
const WRITTEN = /( (?:group|sender|quoted_sender|quoting)=)("(?:[^"\\]|\\.)*")/g

/** A part of a message, as a content filter sees it. */
export type Passage = string | Image

/** Says whether the passage or phrase with this digest is to be left out. */
export interface Digests {
  has(digest: string): boolean
}

export function digestOfPassage(passage: Passage): string {
  if (typeof passage !== 'string') return digestOf(passage)
  return createHash('sha256').update(passage).digest('base64')
}

type Replacer = (passage: Passage) => Passage

function replaceInResult(part: Part, replace: Replacer): Part {
  const { output } = part
  if (!output || !('value' in output)) return part
  if (output.type === 'content') {
    const value = output.value.map((item) => replaceInPart(item, replace))
    return { ...part, output: { ...output, value } } as Part
  }
  const text =
    typeof output.value === 'string' ? output.value : JSON.stringify(output.value, null, 1)
  const value = replace(text)
  return value === text ? part : { ...part, output: { type: 'text', value: value as string } }
}

function replaceInPart(part: Part, replace: Replacer): Part {
  if (part.type === 'tool-result') return replaceInResult(part, replace)
  const passage =
    part.type === 'tool-call' ? JSON.stringify(part.input) : (part.text ?? asImage(part))
  if (!passage) return part
  const text = replace(passage)
  if (text === passage) return part
  // The call stays, so that its result keeps its partner.
  if (part.type === 'tool-call') return { ...part, input: {} }
  // Without the provider's signature, which was for the former text.
  return { type: part.type === 'reasoning' ? 'reasoning' : 'text', text } as TextPart
}

function replacePassages(message: ModelMessage, replace: Replacer): ModelMessage {
  const { content } = message
  if (typeof content === 'string') return { ...message, content: replace(content) } as ModelMessage
  const parts = content.map((part) => replaceInPart(part, replace))
  return parts.every((part, index) => part === content[index])
    ? message
    : joinedIfText(message, parts)
}

export function passagesOf(message: ModelMessage): Passage[] {
  const passages: Passage[] = []
  replacePassages(message, (passage) => (passages.push(passage), passage))
  return passages
}

/**
 * A phrase is a line, or a name or quote in a header. It is the same wherever it turns up again:
 * in a member's next message, in a reply that quotes it, in notes that have grown, in a summary.
 */
function replacePhrases(text: string, replace: (phrase: string) => string): string {
  return text.replace(/.+/g, (line) => {
    const phrase = line.replace(MARKS, '')
    const marks = line.slice(0, line.length - phrase.length)
    if (!HEADER.test(phrase)) return marks + replace(phrase)
    // The quotes' content as it is written, escapes and all.
    const attribute = (_: string, name: string, value: string): string =>
      `${name}"${replace(value.slice(1, -1))}"`
    return marks + phrase.replace(WRITTEN, attribute)
  })
}

export function phrasesOf(text: string): string[] {
  const phrases = new Set<string>()
  replacePhrases(text, (phrase) => (phrases.add(phrase), phrase))
  return [...phrases].filter((phrase) => phrase.trim() && phrase !== LEFT_OUT)
}

export function textWithout(text: string, withheld: Digests): string {
  if (withheld.has(digestOfPassage(text))) return LEFT_OUT
  return replacePhrases(text, (it) => (withheld.has(digestOfPassage(it)) ? LEFT_OUT : it))
}

/** Puts a placeholder in the place of each withheld passage and phrase. */
export function messageWithout(message: ModelMessage, withheld: Digests): ModelMessage {
  return replacePassages(message, (passage) => {
    if (typeof passage === 'string') return textWithout(passage, withheld)
    return withheld.has(digestOf(passage)) ? LEFT_OUT : passage
  })
}

/** What is left of a passage to be refused, if anything. */
export function restOf(passage: Passage, withheld: Digests): Passage | undefined {
  if (typeof passage !== 'string') return withheld.has(digestOf(passage)) ? undefined : passage
  const rest = textWithout(passage, withheld)
  return rest.trim() && rest !== LEFT_OUT ? rest : undefined
}

/** The header of a message that a member wrote. */
export function headerOf(message: ModelMessage): string | undefined {
  const [first] = message.role === 'user' ? passagesOf(message) : []
  const [line = ''] = typeof first === 'string' ? first.split('\n', 1) : []
  return HEADER.test(line) ? line : undefined
}
