import type { CommonCode } from '../diagnostics'
import { formatSize, LIMITS } from '../limits'
import { AclError } from './error'
import { excerpt, type Token, tokenize } from './lexer'
import type { AclAttribute, AclBlock, AclBody, AclPosition, AclValue } from './syntax'

const KEYWORDS = new Map<string, AclValue>([
  ['true', true],
  ['false', false],
  ['null', null],
])

/** Parses ACL text: the grammar of A3S, plus quoted keys. Throws an AclError at the first mistake. */
export function parseAcl(text: string): AclBody {
  const { body, errors } = parseAclLeniently(text)
  if (errors[0]) throw errors[0]
  return body
}

/** Goes on after a mistake, to report them all. The body lacks the items that held one. */
export function parseAclLeniently(text: string): { body: AclBody; errors: AclError[] } {
  if (text.length > LIMITS.aclCharacters) {
    const params = { limit: formatSize(LIMITS.aclCharacters) }
    const error = new AclError({ code: 'file.too-large', params }, { line: 1, column: 1 })
    return { body: { attributes: [], blocks: [] }, errors: [error] }
  }
  const parser = new Parser(tokenize(text))
  return { body: parser.body(0), errors: parser.errors }
}

class Parser {
  readonly errors: AclError[] = []
  private position = 0
  private readonly end: Token

  constructor(private readonly tokens: readonly Token[]) {
    const { line = 1, column = 1, text = '' } = tokens.at(-1) ?? {}
    this.end = { kind: 'end', text: '', line, column: column + text.length }
  }

  body(depth: number): AclBody {
    const attributes: AclAttribute[] = []
    const blocks: AclBlock[] = []
    while (this.hasItem(depth > 0 ? '}' : undefined)) {
      const start = this.position
      try {
        if (this.sees('=:', 1)) attributes.push(this.attribute(depth))
        else blocks.push(this.block(depth))
      } catch (error) {
        if (!(error instanceof AclError)) throw error
        this.recover(error, start, depth)
      }
    }
    return { attributes, blocks }
  }

  private block(depth: number): AclBlock {
    const { kind, text: name, line, column } = this.peek()
    if (kind !== 'word') throw this.unexpected('acl.expected-name')
    this.position++

    const labels: string[] = []
    for (let label = this.peek(); label.kind === 'string'; label = this.peek()) {
      labels.push(label.value)
      this.position++
    }
    if (!this.sees('{')) throw this.incomplete(name, { line, column })

    const opening = this.open(depth)
    const body = this.body(depth + 1)
    this.close(opening, '}')
    return { name, labels, line, column, ...body }
  }

  private attribute(depth: number): AclAttribute {
    const key = this.peek()
    if (key.kind !== 'word' && key.kind !== 'string') throw this.unexpected('acl.expected-name')
    const name = key.kind === 'string' ? key.value : key.text
    this.position++
    if (!this.sees('=:')) throw this.incomplete(name, key)
    this.position++

    const valueIsNextKey = this.peek().line > key.line && this.sees('=', 1)
    if (valueIsNextKey || this.peek() === this.end) {
      throw new AclError({ code: 'acl.no-value', params: { name } }, key)
    }
    return { name, value: this.value(depth), line: key.line, column: key.column }
  }

  private value(depth: number): AclValue {
    if (this.sees('[')) {
      return { kind: 'list', items: this.collection(depth, ']', () => this.value(depth + 1)) }
    }
    if (this.sees('{')) {
      const attributes = this.collection(depth, '}', () => this.attribute(depth + 1))
      return { kind: 'object', attributes }
    }

    const token = this.peek()
    if (!['string', 'number', 'word'].includes(token.kind)) {
      throw this.unexpected('acl.expected-value')
    }
    this.position++
    if (token.kind === 'string') return token.value
    if (this.sees(':')) {
      const found = excerpt(`${token.text}:${this.peek(1).text}`)
      throw new AclError({ code: 'acl.needs-quotes', params: { found } }, token)
    }
    // Adding zero turns -0, which JSON cannot hold, into 0.
    if (token.kind === 'number') return Number(token.text) + 0
    if (this.sees('(')) return { kind: 'call', name: token.text, args: this.arguments(depth) }
    const keyword = KEYWORDS.get(token.text)
    return keyword === undefined ? token.text : keyword
  }

  private collection<T>(depth: number, closer: string, readItem: () => T): T[] {
    const opening = this.open(depth)
    const items: T[] = []
    // The closer of an outer collection means that this one's is missing.
    while (this.hasItem('}]')) {
      if (closer === ']' && this.sees('=', 1)) break
      items.push(readItem())
    }
    this.close(opening, closer)
    return items
  }

  private arguments(depth: number): AclValue[] {
    const opening = this.open(depth)
    const args = this.sees(')') ? [] : [this.value(depth + 1)]
    while (this.sees(',')) {
      this.position++
      args.push(this.value(depth + 1))
    }
    this.close(opening, ')')
    return args
  }

  private open(depth: number): Token {
    const opening = this.peek()
    if (depth >= LIMITS.aclDepth) {
      throw new AclError({ code: 'acl.too-deep', params: { limit: LIMITS.aclDepth } }, opening)
    }
    this.position++
    return opening
  }

  private close(opening: Token, closer: string): void {
    if (this.peek().kind === 'mistake') throw this.unexpected('acl.expected-value')
    if (!this.sees(closer)) {
      throw new AclError(
        { code: 'acl.unclosed', params: { opener: opening.text, closer } },
        opening,
      )
    }
    this.position++
  }

  /** Skips separators, which are optional, and says whether anything comes before a closer. */
  private hasItem(closers = ''): boolean {
    while (this.sees(',;')) this.position++
    return this.peek() !== this.end && !this.sees(closers)
  }

  /** Notes the error, and skips from the start of its item to the next item of the same body. */
  private recover(error: AclError, start: number, depth: number): void {
    // A brace that an earlier mistake swallowed is not a second mistake.
    const isEcho = this.errors.length > 0 && (this.peek() === this.end || this.sees('}'))
    if (!isEcho) this.errors.push(error)
    if (this.errors.length >= LIMITS.aclErrors || this.peek() === this.end) {
      this.position = this.tokens.length
      return
    }

    const failedAt = this.position
    let braces = 0
    for (this.position = start; this.peek() !== this.end; this.position++) {
      const mayStop = braces <= 0 && this.position > start && this.position >= failedAt
      if (mayStop && (this.startsItem(error.line) || (depth > 0 && this.sees('}')))) return
      if (this.sees('{')) braces++
      if (this.sees('}')) braces--
    }
  }

  private startsItem(afterLine: number): boolean {
    const { kind, line } = this.peek()
    if (line <= afterLine || line === this.peek(-1).line) return false
    return this.sees('=:', 1) || (kind === 'word' && (this.sees('{', 1) || this.sees('{', 2)))
  }

  private peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.end
  }

  /** Whether the token is one of these marks. */
  private sees(marks: string, ahead = 0): boolean {
    const token = this.peek(ahead)
    return token.kind === 'mark' && marks.includes(token.text)
  }

  private incomplete(name: string, at: AclPosition): AclError {
    if (this.peek().kind === 'mistake') return this.unexpected('acl.incomplete')
    return new AclError({ code: 'acl.incomplete', params: { name: excerpt(name) } }, at)
  }

  private unexpected(code: CommonCode): AclError {
    const token = this.peek()
    if (token.kind === 'mistake') return new AclError(token.problem, token)
    if (token === this.end) return new AclError({ code: 'acl.ends-early' }, token)
    return new AclError({ code, params: { found: excerpt(token.text) } }, token)
  }
}
