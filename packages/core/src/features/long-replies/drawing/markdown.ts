import { Marked, type MarkedToken, type Token, type TokenizerExtension } from 'marked'
import { escape, MONO } from './type'

const LINK_COLOR = '#0b62d6'
/** Chinese puts no space after an address, so its punctuation ends one. */
const ADDRESS = /(?:https?:\/\/|www\.)[^\s<>"`\u2018-\u201f\u2026\u3000-\u303f\uff00-\uffef]+/g
const LEADING_ADDRESS = new RegExp(`^${ADDRESS.source}`)
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' }

/** By CommonMark's rules, `**注意：**这里` is not bold, but models write it all the time. */
const boldBesidePunctuation: TokenizerExtension = {
  name: 'bold',
  level: 'inline',
  tokenizer(source) {
    const [raw, text] = /^\*\*([^\s*](?:[^*\n]{0,200}[^\s*])?)\*\*(?!\*)/.exec(source) ?? []
    if (!raw || !text) return undefined
    return { type: 'strong', raw, text, tokens: this.lexer.inlineTokens(text) }
  },
}

const marked = new Marked({
  extensions: [boldBesidePunctuation],
  tokenizer: {
    url(source) {
      const [found] = LEADING_ADDRESS.exec(source) ?? []
      if (!found || this.lexer.state.inLink) return undefined
      const raw = trimAddress(found)
      return { type: 'link', raw, text: raw, href: raw, tokens: [] }
    },
    // `3~5 天，6~8 天` are ranges. False leaves `~~` to the usual rule.
    del: (source) => (source.startsWith('~~') ? false : undefined),
    // Whatever looks like HTML is text.
    html: () => undefined,
    tag: () => undefined,
    // A definition that nothing uses would be lost.
    def: () => undefined,
  },
})

export function parse(markdown: string): Token[] {
  // Pango takes no control characters.
  return marked.lexer(markdown.replace(/[^\P{Cc}\t\n]/gu, ''))
}

/** A table's cell has no other way to break a line than `<br>`. */
function fromHtml(text: string): string {
  return text
    .replace(/<br ?\/?>/g, '\n')
    .replace(/&([a-z]{2,4});/g, (entity, name: string) => ENTITIES[name] ?? entity)
}

/** Without the punctuation of the sentence around it. */
function trimAddress(found: string): string {
  const closers = found.includes('(') ? ".,;:!?'*" : ".,;:!?'*)"
  let end = found.length
  while (closers.includes(found.charAt(end - 1))) end--
  return found.slice(0, end)
}

/** As in `2*3*4` and `__init__`. */
function isNoEmphasis({ type, raw }: Token, before?: Token): boolean {
  if (type === 'strong') return /^__\w+__$/.test(raw)
  return type === 'em' && /[a-z\d)\]]/i.test(before?.raw.at(-1) ?? '')
}

/** Turns the Markdown within a line into Pango's markup, and numbers the links that it meets. */
export class Inline {
  readonly links: string[] = []

  markup(tokens: Token[]): string {
    const pieces = tokens.map((token, index) =>
      isNoEmphasis(token, tokens[index - 1])
        ? this.verbatim(token.raw)
        : this.markupOf(token as MarkedToken),
    )
    return pieces.join('')
  }

  /** Its addresses are among the links, but get no number in the picture. */
  verbatim(text: string): string {
    for (const [found] of text.matchAll(ADDRESS)) this.numberOf(trimAddress(found))
    return escape(text)
  }

  code(text: string): string {
    return `<span face="${MONO}">${this.verbatim(text.replaceAll('\t', '    '))}</span>`
  }

  private markupOf(token: MarkedToken): string {
    switch (token.type) {
      case 'strong':
        return `<b>${this.markup(token.tokens)}</b>`
      case 'em':
        return `<i>${this.markup(token.tokens)}</i>`
      case 'del':
        return `<s>${this.markup(token.tokens)}</s>`
      case 'codespan':
        return `<span size="88%" foreground="#b4235a">${this.code(token.text)}</span>`
      case 'link':
        return this.link(
          token.href,
          token.text === token.href ? escape(token.text) : this.markup(token.tokens),
        )
      case 'image':
        return this.link(token.href, escape(token.text))
      case 'br':
        return '\n'
      case 'escape':
        // A backslash is more often part of a path or a face than an escape.
        return escape(token.raw)
      case 'text':
        return token.tokens ? this.markup(token.tokens) : escape(fromHtml(token.raw))
      default:
        return this.verbatim(token.raw)
    }
  }

  private link(address: string, label: string): string {
    const number = `<span size="75%">\u2060[${this.numberOf(address)}]</span>`
    return `<span foreground="${LINK_COLOR}">${label}${number}</span>`
  }

  private numberOf(address: string): number {
    return this.links.indexOf(address) + 1 || this.links.push(address)
  }
}
