import { posix } from 'node:path'
import { estimateTokens } from '@agentdir/kit'
import type { Problem } from '../diagnostics'
import type { Markdown } from '../front-matter'
import { nearest } from '../nearest'

const SECONDARY_LOGICS = ['any', 'all', 'none', 'not_all'] as const

/** When a lore entry enters the request. */
export interface LoreRules {
  /** Recent talk must have one of these. */
  readonly keys: readonly string[]
  readonly secondaryKeys: readonly string[]
  /** How many of the secondary keys the talk must have as well. */
  readonly secondaryLogic: (typeof SECONDARY_LOGICS)[number]
  readonly caseSensitive: boolean
  /** A higher one gets its room first, and stands later. */
  readonly order: number
  /** Meant for every request, whatever is being talked about. */
  readonly constant: boolean
  readonly enabled: boolean
}

/** A knowledge file that enters the request without being searched for. */
export interface Lore extends LoreRules {
  readonly file: string
  /** As the model is shown it, under a heading. */
  readonly text: string
  readonly tokens: number
}

export const DEFAULT_RULES: LoreRules = {
  keys: [],
  secondaryKeys: [],
  secondaryLogic: 'any',
  caseSensitive: false,
  order: 100,
  constant: false,
  enabled: true,
}

/** Each rule's name in the front matter. */
export const FIELDS = {
  keys: 'keys',
  secondaryKeys: 'secondary_keys',
  secondaryLogic: 'secondary_logic',
  caseSensitive: 'case_sensitive',
  order: 'order',
  constant: 'constant',
  enabled: 'enabled',
} as const

/** How other programs write a regular expression as a key. */
export const PATTERN_KEY = /^\/(.+)\/[gimsuy]*$/s

const SEPARATOR = /[,，、;；\n]/
const WRAPPING = /^[[【［"'“‘]{1,2}|[\]】］"'”’]{1,2}$/g
const BOOLEANS = new Map([
  ...['true', 'yes', 'on', '是'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '否'].map((word) => [word, false] as const),
])

/** A field with a mistake is reported, and has its default. */
export function readEntry(
  file: string,
  { fields, body }: Markdown,
  warn: (problem: Problem, line?: number) => void,
): Lore {
  function read<Rule extends keyof LoreRules>(
    rule: Rule,
    parse: (value: unknown) => LoreRules[Rule] | undefined,
    code: Problem['code'],
  ): LoreRules[Rule] {
    const key = FIELDS[rule]
    const { value, line } = fields.get(key) ?? {}
    if (value === undefined || value === null) return DEFAULT_RULES[rule]
    const parsed = parse(value)
    const params = { key, choices: SECONDARY_LOGICS.join(', ') }
    if (parsed === undefined) warn({ code, params }, line)
    return parsed ?? DEFAULT_RULES[rule]
  }

  const names: string[] = Object.values(FIELDS)
  for (const [key, { line }] of fields) {
    // Other fields are the author's own, unless they look like a slip.
    const suggestion = names.includes(key) ? undefined : nearest(key, names)
    if (suggestion) warn({ code: 'setting.unknown', params: { key }, suggestion }, line)
  }

  const text = body.startsWith('#') ? body : `# ${posix.parse(file).name}\n\n${body}`
  const entry: Lore = {
    file,
    text,
    tokens: estimateTokens(text),
    keys: read('keys', toKeys, 'setting.not-texts'),
    secondaryKeys: read('secondaryKeys', toKeys, 'setting.not-texts'),
    secondaryLogic: read('secondaryLogic', toLogic, 'setting.not-choice'),
    caseSensitive: read('caseSensitive', toBoolean, 'setting.not-boolean'),
    order: read('order', toNumber, 'lore.not-number'),
    constant: read('constant', toBoolean, 'setting.not-boolean'),
    enabled: read('enabled', toBoolean, 'setting.not-boolean'),
  }
  for (const rule of ['keys', 'secondaryKeys'] as const) {
    const key = entry[rule].find((it) => PATTERN_KEY.test(it))
    if (key) warn({ code: 'lore.pattern', params: { key } }, fields.get(FIELDS[rule])?.line)
  }
  return entry
}

/** To YAML, `a, b` is one text, and so is `a，b` in a list. Their author means two. */
function toKeys(value: unknown): string[] | undefined {
  const items = [value].flat().filter((item) => item !== null)
  if (!items.every((item) => typeof item === 'string')) return undefined
  const separator = Array.isArray(value) ? /[，、]/ : SEPARATOR
  // What was not valid YAML comes as one line, also a list of `- key` lines.
  const listed =
    typeof value === 'string' && value.startsWith('-') ? value.split(/(?:^| )-/) : items
  const keys = listed.flatMap((item) => item.split(separator))
  return keys.map((key) => unwrap(key.trim(), Array.isArray(value))).filter(Boolean)
}

/** In a list that YAML has read, only the quotes of an input method are left to take off. */
function unwrap(key: string, isParsed: boolean): string {
  return (isParsed ? key.replace(/^[“‘](.*)[”’]$/, '$1') : key.replace(WRAPPING, '')).trim()
}

function toWord(value: unknown): string {
  return typeof value === 'string' ? unwrap(value, false).normalize('NFKC').toLowerCase() : ''
}

function toLogic(value: unknown): LoreRules['secondaryLogic'] | undefined {
  return SECONDARY_LOGICS.find((logic) => logic === toWord(value).replace(/[ -]/, '_'))
}

function toBoolean(value: unknown): boolean | undefined {
  return BOOLEANS.get(toWord(value))
}

function toNumber(value: unknown): number | undefined {
  return /^-?\d+(\.\d+)?$/.test(toWord(value)) ? Number(toWord(value)) : undefined
}
