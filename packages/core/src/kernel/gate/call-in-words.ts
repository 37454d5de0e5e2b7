import { head, isRecord, oneLine } from '@agentdir/kit'
import type { SchemaObject } from 'ajv'
import { KERNEL_TEXTS } from '../locales'
import type { Turn } from '../turn/turn'

const MAX_PURPOSE_CHARS = 200
const MAX_LABEL_CHARS = 40
const MAX_INDENT = 6
const PLAIN_NAME = /^[\w-]{1,40}$/

/** What breaks a line, turns the text around, cannot be seen, or looks like the closing quote. */
const DECEPTIVE = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\u2800＂]/gu
/** Enough of it would push what follows onto a line of its own. */
const PADDING = /\s{4,}/g

/** The tools and inputs that we have words for. */
const OWN = (KERNEL_TEXTS.enUS.agentdir as { confirm: Record<'does' | 'inputs', object> }).confirm

export interface AskedCall {
  turn: Turn
  tool: string
  input: unknown
  purpose?: string
  schema?: SchemaObject
}

/**
 * What a call will do, then its whole input, a line for each value. All that the caller chose stands
 * in quotes, on its own line, so that none of it can pass for a word of ours.
 */
export function callInWords({ turn, tool, input, purpose, schema }: AskedCall): string {
  const word = (key: string, params?: object): string =>
    turn
      .i18n(`confirm.${key}`, params)
      .map(({ attrs }) => String(attrs.content ?? ''))
      .join('')
  const isOwn = purpose === undefined && Object.hasOwn(OWN.does, tool)

  function labelOf(name: string): string {
    if (isOwn) return Object.hasOwn(OWN.inputs, name) ? word(`inputs.${name}`) : nameOf(name)
    const described: unknown = schema?.properties?.[name]?.description
    if (typeof described !== 'string' || described.length > MAX_LABEL_CHARS) return nameOf(name)
    return word('described', { name: nameOf(name), description: oneLine(described) })
  }

  function show(value: unknown): string {
    if (typeof value === 'string') return quote(value)
    if (typeof value === 'number') return String(value)
    if (typeof value === 'boolean') return word(value ? 'on' : 'off')
    return Array.isArray(value) && value.length > 0 ? value.map(show).join(', ') : word('nothing')
  }

  function linesOf(label: string, value: unknown, depth: number): string[] {
    const line = (shown: string): string =>
      `${'  '.repeat(Math.min(depth, MAX_INDENT))}· ${word('input', { label, shown })}`.trimEnd()
    const parts = partsOf(value)
    if (parts.length === 0) return [line(show(value))]
    return [line(''), ...parts.flatMap(([name, part]) => linesOf(nameOf(name), part, depth + 1))]
  }

  const does = isOwn ? word(`does.${tool}`) : head(oneLine(purpose ?? ''), MAX_PURPOSE_CHARS)
  const params = { agent: turn.agent.name, tool, does }
  const inputs = Object.entries(isRecord(input) ? input : { input })
  return [
    word(does ? 'call-does' : 'call', params),
    ...inputs.flatMap(([name, value]) => linesOf(labelOf(name), value, 0)),
  ].join('\n')
}

/** Nothing for what fits on one line: a plain value, or a list of them. */
function partsOf(value: unknown): [string, unknown][] {
  if (!Array.isArray(value)) return isRecord(value) ? Object.entries(value) : []
  const isFlat = value.every((item) => typeof item !== 'object')
  return isFlat ? [] : value.map((item, index) => [String(index + 1), item])
}

function nameOf(name: string): string {
  return PLAIN_NAME.test(name) ? name : quote(name)
}

function quote(text: string): string {
  return JSON.stringify(text)
    .replace(DECEPTIVE, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)
    .replace(PADDING, ({ length }) => `\\s{${length}}`)
}
