import { Marked, type MarkedToken, type Token, type TokenizerExtension } from 'marked'
import { escape, MONO } from './type'

const LINK_COLOR = '#0b62d6'
/** Chinese puts no space after an address, so its punctuation ends one. */
const ADDRESS = /https?:\/\/[^\s<>"`\u2018-\u201f\u2026\u3000-\u303f\uff00-\uffef]+/g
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
    // Addresses are found in the text later, by our own rule.
    url: () => undefined,
    // `3~5 天，6~8 天` are ranges. False leaves `~~` to the usual rule.
    del: (source) => (source.startsWith('~~') ? false : undefined),
    // Whatever looks like HTML is text.
    html: () => undefined,
  },
})

export function parse(markdown: string): Token[] {
  // Pango takes no control characters.
  return marked.lexer(markdown.replace(/[^\P{Cc}\t\n]/gu, ''))
}

function unescapeEntities(text: string): string {
  return text.replace(/&([a-z]{2,4});/g, (entity, name: string) => ENTITIES[name] ?? entity)
}

/** Without the punctuation of the sentence around it. */
function trimAddress(found: string): string {
  const closers = found.includes('(') ? ".,;:!?'" : ".,;:!?')"
  let end = found.length
  while (closers.includes(found.charAt(end - 1))) end--
  return found.slice(0, end)
}

/** Turns the Markdown within a line into Pango's markup, and numbers the links that it meets. */
export class Inline {
  readonly links: string[] = []

  markup(tokens: Token[]): string {
    return tokens.map((token) => this.markupOf(token as MarkedToken)).join('')
  }

  /** Code is shown as it is, so its addresses get no number in the picture. */
  code(text: string): string {
    for (const [found] of text.matchAll(ADDRESS)) this.numberOf(trimAddress(found))
    return `<span face="${MONO}">${escape(text.replaceAll('\t', '    '))}</span>`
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
        return this.link(token.href, token.text === token.href ? escape(token.text) : this.markup(token.tokens))
      case 'image':
        return this.link(token.href, escape(token.text))
      case 'br':
        return '\n'
      case 'escape':
        return escape(token.text)
      case 'text':
        return token.tokens ? this.markup(token.tokens) : this.text(unescapeEntities(token.text))
      default:
        // A table's cell has no other way to break a line.
        return /^<br ?\/?>$/i.test(token.raw) ? '\n' : this.text(token.raw)
    }
  }

  private text(text: string): string {
    let markup = ''
    let position = 0
    for (const { 0: found, index } of text.matchAll(ADDRESS)) {
      const address = trimAddress(found)
      markup += escape(text.slice(position, index)) + this.link(address, escape(address))
      position = index + address.length
    }
    return markup + escape(text.slice(position))
  }

  private link(address: string, label: string): string {
    const number = `<span size="75%">\u2060[${this.numberOf(address)}]</span>`
    return `<span foreground="${LINK_COLOR}">${label}${number}</span>`
  }

  private numberOf(address: string): number {
    return this.links.indexOf(address) + 1 || this.links.push(address)
  }
}
