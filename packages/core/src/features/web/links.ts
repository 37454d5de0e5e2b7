import type { Element } from 'koishi'

const MAX_LINK_CHARS = 2048
/** Each place where a link may end lets the model choose, and a choice can tell a server something. */
const MAX_ENDS = 24

/** Up to a space, a quotation mark, or Chinese punctuation. */
const WORD = /[^\s<>"`\\，。、；：！？（）【】《》「」『』“”‘’…～]+/g
/** A link that follows other words with no space, but not one that is in another's query. */
const BEFORE_LINK = /(?<![=/])(?=https?:\/\/)/i
const SCHEME = /^https?:\/\//i
/** As in `b23.tv/abc`, but not in a mail address or a path. */
const BARE_HOST = /(?<![\w.@/-])(?:[a-z\d-]{1,63}\.){1,8}[a-z]{2,24}(?![\w@-])/i
/** What may be part of a link, or else the start of the words after it. */
const POSSIBLE_END = /[^!-~]|[,;!'*|()[\]{}]|[.:?](?![\w%/])/gu

/** The address that is asked for. A fragment is never sent. */
function addressOfLink(text: string): string | undefined {
  if (!SCHEME.test(text) || !URL.canParse(text)) return undefined
  const url = new URL(text)
  url.hash = ''
  return url.href
}

/** A link without a scheme stands for both. */
export function addressesOfLink(text: string): string[] {
  const whole = SCHEME.test(text) ? [text] : [`https://${text}`, `http://${text}`]
  return whole.flatMap((link) => addressOfLink(link) ?? [])
}

/**
 * The first `limit` links in a text, each as all the addresses that it can be read as. In
 * `…/wiki/北京这篇` only a reader of Chinese can tell where the link ends, so that is left to the model.
 */
export function linksIn(text: string, limit: number): string[][] {
  const links: string[][] = []
  for (const [word] of unescaped(text).matchAll(WORD)) {
    if (!word.includes('.') && !word.includes('://')) continue
    for (const piece of word.split(BEFORE_LINK)) {
      const start = SCHEME.test(piece) ? 0 : piece.slice(0, MAX_LINK_CHARS).search(BARE_HOST)
      if (start < 0) continue
      if (links.push(readingsOf(piece.slice(start, start + MAX_LINK_CHARS))) >= limit) return links
    }
  }
  return links
}

function readingsOf(link: string): string[] {
  const ends = [...link.matchAll(POSSIBLE_END)].slice(0, MAX_ENDS).map(({ index }) => index)
  return [...new Set([link.length, ...ends].flatMap((end) => addressesOfLink(link.slice(0, end))))]
}

/** Share cards and tools' results hold their links in JSON, XML or Markdown. */
function unescaped(text: string): string {
  return text
    .replace(/\\([/()_])/g, '$1')
    .replace(/\\u0026|&amp;/g, '&')
    .replace(/\\[nrt]/g, ' ')
}

/** All of a message that may hold a link. Pictures and files have ways of their own. */
export function textOfMessage(elements: Element[]): string {
  return elements
    .filter(({ type, attrs }) => type !== 'quote' && !attrs.src)
    .flatMap(({ attrs, children }) => [
      ...Object.values(attrs).map((it) => (typeof it === 'string' ? it : JSON.stringify(it))),
      textOfMessage(children),
    ])
    .join('\n')
}
