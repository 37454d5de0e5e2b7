import type { Script, ScriptInput } from '@agentdir/directory'
import { h } from 'koishi'

const WORD = /"([^"]*)"(?=\s|$)|“([^”]*)”(?=\s|$)|\S+/g

const BOOLEANS = new Map([
  ...['true', 'yes', 'on', '是', '开'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '否', '关'].map((word) => [word, false] as const),
])

/** A message as the words that a script gets. A mention stands for the member's id. */
export function plainText(markup: string): string {
  const pieces = h.parse(markup).map(({ type, attrs }) => {
    if (type === 'text') return String(attrs.content)
    return type === 'at' && attrs.id ? ` ${attrs.id} ` : ' '
  })
  return pieces.join('').trim()
}

/**
 * Fills a script's inputs from a command's words, in order; the last input takes all that is left.
 * A word that does not fit its type stays text, for validation to refuse.
 */
export function fillInputs({ inputs = [] }: Script, text: string): Record<string, unknown> {
  const words = [...text.matchAll(WORD)]
  const entries = inputs.flatMap((input, index) => {
    const word = words[index]
    if (!word) return []
    const rest = index === inputs.length - 1 ? words.slice(index) : [word]
    if (input.type === 'array') return [[input.name, rest.map(unquote)]]
    return [[input.name, convert(input, rest.length > 1 ? text.slice(word.index) : unquote(word))]]
  })
  return Object.fromEntries(entries)
}

/** Such as `roll <dice> [reason]`. */
export function usageOf({ command, inputs = [] }: Script): string {
  const words = inputs.map(({ name, required, enum: choices }) => {
    const label = choices?.join('|') ?? name
    return required ? `<${label}>` : `[${label}]`
  })
  return [command, ...words].join(' ')
}

function unquote(word: RegExpMatchArray): string {
  return word[1] ?? word[2] ?? word[0]
}

function convert({ type }: ScriptInput, word: string): unknown {
  if (type === 'boolean') return BOOLEANS.get(word.toLowerCase()) ?? word
  if (type !== 'number' && type !== 'integer') return word
  // A Chinese keyboard may give full-width digits.
  const digits = word.normalize('NFKC')
  return /^[+-]?\d+(\.\d+)?$/.test(digits) ? Number(digits) : word
}
