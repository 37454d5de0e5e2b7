import { createRequire } from 'node:module'
import { isRecord } from '@agentdir/kit'
import type GrayMatter from 'gray-matter'
import { FAILSAFE_SCHEMA, load, YAMLException } from 'js-yaml'
import type { Problem } from '../diagnostics'

export interface Repair {
  readonly line: number
  readonly problem: Problem
}

export interface Field {
  /** Text, null, or lists and mappings of those: `1.10` and `2026-01-01` stay as typed. */
  readonly value: unknown
  readonly line: number
}

/** A field as typed: what follows its key, and the lines below it up to the next key. */
interface Entry {
  readonly key: string
  readonly line: number
  readonly lines: string[]
}

/** The second form is how people mistype it: a full-width colon, or no space after the colon. */
const KEY = /^(?:([\p{L}_][\p{L}\p{N}_-]*)[ \t]*:(?=\s|$)|([A-Za-z_][\w-]*)\s*(?:：|:(?!\/\/)))/u
const QUOTED_KEY = /^["'].*["']:(\s|$)/
const COMMENT = /^(#|\s+# )/
const BLOCK_SCALAR = /^[|>][+-]?$/
const QUOTED = /^(?:"((?:[^"\\]|\\.)*)"|'(.*)'|“([^“”]*)”)$/

/** The fences were found and mended already. No text holds this one, so no field can end early. */
const CLOSING = '\0'
/** With options, gray-matter also keeps no copy of each file in its cache. */
const MATTER_OPTIONS = {
  delimiters: ['---', CLOSING] as [string, string],
  engines: {
    yaml: (text: string) => load(text, { schema: FAILSAFE_SCHEMA }) as object,
    javascript(): never {
      throw new Error('front matter is never run')
    },
  },
}

export function keyOf(line: string): string | undefined {
  const match = KEY.exec(line)
  return match?.[1] ?? match?.[2]
}

/** Reads YAML, and what is not valid YAML line by line. Keys come back in lower case. */
export function readFields(
  lines: readonly string[],
  firstLine: number,
): { fields: Map<string, Field>; repairs: Repair[] } {
  const whole = parseYaml(lines)
  const entries = splitEntries(lines, firstLine)
  const fields = new Map<string, Field>()
  const repairs: Repair[] = []

  // JSON and quoted keys are valid YAML that has no entries.
  for (const [key, value] of whole ?? []) fields.set(key.toLowerCase(), { value, line: firstLine })

  const seen = new Set<string>()
  for (const entry of entries) {
    const { line } = entry
    const key = entry.key.toLowerCase()
    if (seen.has(key))
      repairs.push({ line, problem: { code: 'setting.repeated', params: { key } } })
    seen.add(key)

    let value = (whole ?? parseYaml(entry.lines))?.get(entry.key)
    const isStray = keyOf(entry.lines[0] ?? '') === undefined
    if (value === undefined || isStray || isMisread(key, value, entry)) {
      value = asTyped(entry)
      const clean = `${key}: ${JSON.stringify(value)}`
      repairs.push({ line, problem: { code: 'front-matter.repaired', params: { clean } } })
    }
    fields.set(key, { value, line })
  }
  return { fields, repairs }
}

/** Undefined unless the lines are a valid YAML mapping. */
function parseYaml(lines: readonly string[]): Map<string, unknown> | undefined {
  const matter = createRequire(__filename)('gray-matter') as typeof GrayMatter
  try {
    const { data } = matter(`---\n${lines.join('\n')}\n${CLOSING}`, MATTER_OPTIONS)
    return isRecord(data) ? new Map(Object.entries(data)) : undefined
  } catch (error) {
    if (error instanceof YAMLException || error instanceof RangeError) return undefined
    throw error
  }
}

function splitEntries(lines: readonly string[], firstLine: number): Entry[] {
  const indent = /^\s*/.exec(lines.find((line) => line.trim()) ?? '')?.[0] ?? ''
  const entries: Entry[] = []
  for (const [index, indented] of lines.entries()) {
    const text = indented.startsWith(indent) ? indented.slice(indent.length) : indented
    const key = keyOf(text) ?? strayKeyOf(text, entries)
    if (key !== undefined) entries.push({ key, line: firstLine + index, lines: [text] })
    else if (!QUOTED_KEY.test(text)) entries.at(-1)?.lines.push(text)
  }
  return entries
}

/** A `description` that was indented by accident, straight below the name. */
function strayKeyOf(text: string, entries: readonly Entry[]): string | undefined {
  const key = keyOf(text.trimStart())
  return key === 'description' && entries.at(-1)?.key === 'name' ? key : undefined
}

/** Valid YAML can still lose prose: ` #general` starts a comment, and `[WIP]` is a list. */
function isMisread(key: string, value: unknown, entry: Entry): boolean {
  if (value === null || (key !== 'name' && key !== 'description')) return false
  if (typeof value !== 'string' || /^“[^“”]*”$/.test(value)) return true
  const typed = typedLines(entry).join(' ')
  return key === 'description' && !/^["'|>]/.test(typed) && words(typed) !== words(value)
}

function asTyped(entry: Entry): string {
  const [first = '', ...rest] = typedLines(entry)
  const text = [BLOCK_SCALAR.test(first) ? '' : unquote(first), ...rest].join(' ')
  return words(rest.length > 0 && unquote(first) === first ? unquote(text) : text)
}

function typedLines({ lines: [first = '', ...rest] }: Entry): string[] {
  const lines = [first.trimStart().replace(KEY, ''), ...rest.filter((line) => !COMMENT.test(line))]
  return lines.map((line) => line.trim()).filter(Boolean)
}

function unquote(text: string): string {
  const match = QUOTED.exec(text)
  return match?.[1] ?? match?.[2] ?? match?.[3] ?? text
}

function words(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
}
