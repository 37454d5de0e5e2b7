import { shorten } from '@agentdir/kit'
import type { Problem } from '../diagnostics'
import type { AclPosition } from './syntax'

type Lexeme = { readonly text: string } & (
  | { readonly kind: 'word' | 'number' | 'mark' | 'end' }
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'mistake'; readonly problem: Problem }
)

export type Token = Lexeme & AclPosition

/** What a Chinese input method types, and what was meant. */
const FULL_WIDTH: Readonly<Record<string, string>> = {
  ...Object.fromEntries([...'＝：，；｛｝［］（）＃／＂＇'].map((c) => [c, c.normalize('NFKC')])),
  ...Object.fromEntries([...'“”„「」『』'].map((quote) => [quote, '"'])),
  ...{ '‘': "'", '’': "'", '【': '[', '】': ']', '、': ',' },
}

const ESCAPES: Readonly<Record<string, string>> = {
  n: '\n',
  r: '\r',
  t: '\t',
  '\\': '\\',
  '"': '"',
}
const MAX_QUOTED_LENGTH = 24

/** `\s` takes in the ideographic space and the byte order mark. */
const BLANK = /[\s\u200b-\u200d\u2060]+/y
const MARKS = '{}[](),;=:'
const BARE_TEXT = new RegExp(
  String.raw`(?:(?!//)[^\s\u200b-\u200d\u2060"'#{}[\](),;=:${Object.keys(FULL_WIDTH).join('')}]){1,1024}`,
  'y',
)
const WORD = /^[\p{L}_][\p{L}\p{M}\p{N}_]*$/u
const NUMBER = /^-?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/

/** Never throws: a mistake becomes a token, so that the parser can report it and go on. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = []
  for (const [index, source] of text.split(/\r\n?|\n/).entries()) {
    const start = skipBlank(source, 0)
    let at = start
    while (at < source.length && !startsComment(source, at, at === start)) {
      const lexeme = readLexeme(source, at)
      tokens.push({ ...lexeme, line: index + 1, column: at + 1 })
      at = skipBlank(source, at + lexeme.text.length)
    }
  }
  return tokens
}

/** Enough of a token to find it by, with invisible characters spelt out. */
export function excerpt(text: string): string {
  const start = shorten(text, MAX_QUOTED_LENGTH)
  return start.replace(/\p{C}/gu, (invisible) => `\\u{${invisible.codePointAt(0)?.toString(16)}}`)
}

function matchAt(pattern: RegExp, source: string, at: number): string {
  pattern.lastIndex = at
  return pattern.exec(source)?.[0] ?? ''
}

function skipBlank(source: string, at: number): number {
  return at + matchAt(BLANK, source, at).length
}

/** A3S starts a comment at any `/`. Here one does so only where it cannot swallow a value. */
function startsComment(source: string, at: number, firstOnLine: boolean): boolean {
  if (source.startsWith('/*', at)) return source.indexOf('*/', at) === source.trimEnd().length - 2
  return source[at] === '#' || source.startsWith('//', at) || (firstOnLine && source[at] === '/')
}

function readLexeme(source: string, at: number): Lexeme {
  const first = source.charAt(at)
  if (MARKS.includes(first)) return { kind: 'mark', text: first }
  if (first === '"' || first === "'") return readString(source, at)
  if (source.startsWith('/*', at)) return mistake(source.slice(at), { code: 'acl.block-comment' })
  if (source.startsWith('<<', at)) return mistake(source.slice(at), { code: 'acl.heredoc' })
  if (first in FULL_WIDTH) return mistake(first, fullWidth(first))

  const text = matchAt(BARE_TEXT, source, at)
  if (WORD.test(text)) return { kind: 'word', text }
  if (NUMBER.test(text) && Number.isFinite(Number(text))) return { kind: 'number', text }
  return mistake(text, explain(text))
}

function readString(source: string, start: number): Lexeme {
  const quote = source.charAt(start)
  const escapes = quote === '"' ? ESCAPES : { [quote]: quote }
  let value = ''
  for (let at = start + 1; at < source.length; at++) {
    const character = source.charAt(at)
    if (character === quote) return { kind: 'string', text: source.slice(start, at + 1), value }
    const escaped = character === '\\' ? escapes[source.charAt(at + 1)] : undefined
    if (escaped !== undefined) at++
    value += escaped ?? character
  }

  const curlyQuote = /[“”‘’＂]/.exec(value)?.[0]
  const problem: Problem = curlyQuote ? fullWidth(curlyQuote) : { code: 'acl.unclosed-string' }
  return mistake(source.slice(start), problem)
}

function explain(text: string): Problem {
  const params = { found: excerpt(text) }
  const wide = /[\uff01-\uff5e]/.exec(text)?.[0]
  if (wide && NUMBER.test(text.normalize('NFKC'))) return fullWidth(wide)
  if (/^-?\d/.test(text)) return { code: 'acl.bad-number', params }
  return { code: /[\p{L}\p{N}]/u.test(text) ? 'acl.needs-quotes' : 'acl.stray', params }
}

function fullWidth(found: string): Problem {
  const plain = FULL_WIDTH[found] ?? found.normalize('NFKC')
  return { code: 'acl.full-width', params: { found, plain } }
}

function mistake(text: string, problem: Problem): Lexeme {
  return { kind: 'mistake', text, problem }
}
