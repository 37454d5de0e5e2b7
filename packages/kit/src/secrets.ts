import { escapePattern } from './strings'

export const REDACTED = '[redacted]'

/** A shorter value, such as `1` or `on`, would blot out ordinary text. */
const MIN_SECRET_CHARS = 4
/** A pattern cannot hold a text of any length, and this much of one tells it from all others. */
const MAX_MATCHED_CHARS = 1000

/** How the name of a secret ends. Neither `tokens` nor a bare `key` is one. */
const SECRET_NAME =
  '(?:pass(?:word|wd|phrase)|pwd|secret|token|credentials?|authorization|cookies?|' +
  '(?:api|access|private|secret)[_-]?key|密码|密钥)'
const SECRET_KEY = new RegExp(`${SECRET_NAME}$`, 'i')

// Each pattern either has bounded repeats or cannot start twice in one word, which keeps it linear.
const LABEL = new RegExp(
  String.raw`${SECRET_NAME}(\\{0,7}["'])?[ \t]{0,8}[:=：][ \t]{0,8}(\\{0,7}["'])?|[?&](?:key|sig|signature)=`,
  'gi',
)
const HEADER_LABEL = /^(?:authorization|cookie)\s*:/i
/** How the keys of OpenAI and its kin, GitHub, GitLab, Slack and Google begin. */
const KEY_PREFIX = '(?:sk-|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|AIza)'
const SHAPES = new RegExp(
  [
    String.raw`${KEY_PREFIX}[\w-]{16,}`,
    String.raw`AKIA[A-Z0-9]{16}`,
    String.raw`eyJ[\w-]{8,}\.[\w-]+\.[\w-]*`,
    String.raw`[Bb]earer [\w.~+/=-]{8,}`,
  ]
    .map((shape) => String.raw`(?:(?<![\w-])|(?<=\\[nrt]|%20|%3D))${shape}`)
    .join('|'),
  'g',
)
/** With a digit, unlike the `sk-xxxxxxxx` of a manual. */
const REAL_KEY = new RegExp(String.raw`\b${KEY_PREFIX}(?=[\w-]{0,40}\d)[\w-]{20}`)
const URL_PASSWORD = /(:\/\/[^\s:/@]{0,256}:)[^\s/@]{1,256}@/g
const PRIVATE_KEY = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w\s+/=\\]*/g

export type Redact = (text: string) => string

/** Whether the value under this key of an object is a secret. */
export function isSecretKey(key: string): boolean {
  return SECRET_KEY.test(key)
}

/** Whether a text holds a well-known kind of key, and no mere example of one. */
export function holdsKey(text: string): boolean {
  return REAL_KEY.test(text) || text.search(PRIVATE_KEY) >= 0
}

/** Values that are known to be secret, found in any letter case and the usual encodings. */
export class Secrets {
  private readonly spellings = new Set<string>()
  private pattern?: RegExp

  constructor(
    values: readonly string[] = [],
    private readonly minChars = MIN_SECRET_CHARS,
  ) {
    for (const value of values) this.add(value)
  }

  add(value: string): void {
    const isLongEnough = (text: string): boolean => text.length >= this.minChars
    // Servers often echo the token of "Bearer <token>" alone.
    const secrets = [value, value.replace(/^\w+ +/, '')].filter(isLongEnough)
    for (const spelling of secrets.flatMap(spellingsOf).filter(isLongEnough)) {
      this.spellings.add(spelling)
    }
    this.pattern = undefined
  }

  redact(text: string, mark = REDACTED): string {
    if (this.spellings.size === 0) return text
    this.pattern ??= patternOf([...this.spellings])
    return text.replace(this.pattern, mark)
  }

  appearIn(text: string): boolean {
    return this.redact(text) !== text
  }
}

/** Hides the given values, whatever is labelled as a secret, and whatever is shaped like one. */
export function createRedactor(values: readonly string[]): Redact {
  const secrets = new Secrets(values)
  return (text) =>
    redactLabelled(
      secrets
        .redact(text)
        .replace(PRIVATE_KEY, REDACTED)
        .replace(SHAPES, REDACTED)
        .replace(URL_PASSWORD, `$1${REDACTED}@`),
    )
}

function patternOf(spellings: string[]): RegExp {
  const longestFirst = spellings.toSorted((a, b) => b.length - a.length)
  const sources = longestFirst.map((spelling) => {
    const start = escapePattern(spelling.slice(0, MAX_MATCHED_CHARS))
    const more = spelling.length - MAX_MATCHED_CHARS
    return more > 0 ? `${start}[^]{0,${more}}` : start
  })
  return new RegExp(sources.join('|'), 'gi')
}

function spellingsOf(secret: string): string[] {
  const bytes = Buffer.from(secret)
  const base64 = [bytes.toString('base64'), ...[0, 1, 2].map((shift) => base64Within(bytes, shift))]
  // Through the bytes, since `encodeURIComponent` throws on half a surrogate pair.
  const percent = [bytes.toString(), ...base64].map(encodeURIComponent)
  const inJson = JSON.stringify(secret).slice(1, -1)
  return [
    secret,
    inJson,
    inJson.replaceAll('/', '\\/'),
    new URLSearchParams({ '': secret }).toString().slice(1),
    ...percent,
    ...base64,
    ...base64.map((text) => text.replaceAll('=', '')),
    ...base64.map((text) => text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')),
  ]
}

/** The characters that depend on `bytes` alone when encoded after others, as in `user:password`. */
function base64Within(bytes: Buffer, shift: number): string {
  const shifted = Buffer.concat([Buffer.alloc(shift), bytes])
  return shifted
    .toString('base64')
    .slice(Math.ceil((shift * 4) / 3), Math.floor((shifted.length * 4) / 3))
}

/** Hides the values in `password=…`, `Cookie: …` and `"token": "…"`, also in JSON within JSON. */
function redactLabelled(text: string): string {
  let result = ''
  let copied = 0
  for (const label of text.matchAll(LABEL)) {
    if (label.index < copied) continue
    const start = label.index + label[0].length
    const end = endOfValue(text, start, label)
    if (end === start) continue
    result += text.slice(copied, start) + REDACTED
    copied = end
  }
  return result + text.slice(copied)
}

function endOfValue(
  text: string,
  start: number,
  [label, keyQuote, quote]: RegExpExecArray,
): number {
  if (quote) return closingQuote(text, start, quote)
  if (!keyQuote) return search(text, start, HEADER_LABEL.test(label) ? /[\r\n"]/g : /[\s&"'，。]/g)
  if (text[start] === '[' || text[start] === '{') return closingBracket(text, start)
  return search(text, start, /[\s,}\]]/g)
}

function search(text: string, start: number, pattern: RegExp): number {
  pattern.lastIndex = start
  return pattern.exec(text)?.index ?? text.length
}

/** `quote` comes with the backslashes that show how deeply its text is nested in other strings. */
function closingQuote(text: string, start: number, quote: string): number {
  const escapes = quote.length - 1
  let backslashes = 0
  for (let index = start; index < text.length; index++) {
    const closes = text[index] === quote[escapes] && backslashes % (2 * quote.length) === escapes
    if (closes) return index - escapes
    backslashes = text[index] === '\\' ? backslashes + 1 : 0
  }
  return text.length
}

function closingBracket(text: string, start: number): number {
  let depth = 0
  for (let index = start; index < text.length; index++) {
    if (text[index] === '[' || text[index] === '{') depth++
    if ((text[index] === ']' || text[index] === '}') && --depth === 0) return index + 1
  }
  return text.length
}
