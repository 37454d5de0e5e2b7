import { type Token, tokenize } from './lexer'
import type { AclPosition } from './syntax'

/** Puts `text` in the place of the characters from `from` up to `to`. */
export interface Splice {
  from: number
  to: number
  text: string
}

type PlacedToken = Token & Omit<Splice, 'text'>

/** An ACL text that parses, with where each of its tokens lies. Tokens go by their numbers. */
export class Source {
  readonly lineEnd: string
  private readonly lineStarts: number[]
  private readonly tokens: PlacedToken[]

  constructor(readonly text: string) {
    const ends = [...text.matchAll(/\r\n?|\n/g)]
    this.lineEnd = ends[0]?.[0] ?? '\n'
    this.lineStarts = [0, ...ends.map((end) => end.index + end[0].length)]
    this.tokens = tokenize(text).map((token) => {
      const from = this.startOf(token.line) + token.column - 1
      return { ...token, from, to: from + token.text.length }
    })
  }

  token(index: number): PlacedToken {
    const token = this.tokens[index]
    if (!token) throw new RangeError(`there is no token ${index}`)
    return token
  }

  indexAt({ line, column }: AclPosition): number {
    return this.tokens.findIndex((token) => token.line === line && token.column === column)
  }

  /** The last token of the value, or of the braces, that start at this one. */
  endOfValue(first: number): number {
    let depth = 0
    for (let at = this.tokens[first + 1]?.text === '(' ? first + 1 : first; ; at++) {
      const { kind, text } = this.token(at)
      if (kind === 'mark') depth += Number('{[('.includes(text)) - Number('}])'.includes(text))
      if (depth === 0) return at
    }
  }

  indentOf(line: number): string {
    return /^[ \t]*/.exec(this.text.slice(this.startOf(line), this.startOf(line + 1)))?.[0] ?? ''
  }

  isWordAt(offset: number): boolean {
    return /[\p{L}_]/u.test(this.text.charAt(offset))
  }

  /** Takes out these tokens, a separator after them and the lines left blank, but no comment. */
  erase(first: number, last: number): Splice[] {
    const hasSeparator = [',', ';'].includes(this.tokens[last + 1]?.text ?? '')
    const byLine = new Map<number, Splice>()
    for (const { line, from, to } of this.tokens.slice(first, last + (hasSeparator ? 2 : 1))) {
      byLine.set(line, { from: byLine.get(line)?.from ?? from, to, text: '' })
    }
    return [...byLine].map(([line, { from, to }]) => {
      const [start, end] = [this.startOf(line), this.startOf(line + 1)]
      const [before, after] = [this.text.slice(start, from), this.text.slice(to, end)]
      if (!(before + after).trim()) return { from: start, to: end, text: '' }
      const blanks = /^[ \t]*/.exec(after)?.[0].length ?? 0
      // What stood on both sides must not run together.
      return { from, to: to + blanks, text: /[^\s[{]/.test(before.slice(-1)) ? ' ' : '' }
    })
  }

  /** The text after splices that do not overlap. */
  with(splices: Splice[]): string {
    let result = ''
    let done = 0
    for (const { from, to, text } of splices.toSorted((a, b) => a.from - b.from || a.to - b.to)) {
      result += this.text.slice(done, from) + text
      done = to
    }
    return result + this.text.slice(done)
  }

  private startOf(line: number): number {
    return this.lineStarts[line - 1] ?? this.text.length
  }
}
