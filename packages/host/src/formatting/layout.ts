import { h } from 'koishi'
import { toPlainTexts } from './plain-text'
import { split } from './split'

/** How a platform wants one kind of text. */
export interface Style {
  limit: number
  /** Whether the text is Markdown, which the platform would not render. */
  stripsMarkdown?: boolean
  /** Rewrites a whole message's text before it is split. */
  format?(text: string): string
  /** What a text will count for, if not its length. */
  sizeOf?(text: string): number
  fences?: boolean
}

/** Elements pass through formatting and splitting as characters of the last private-use plane. */
const FIRST_STAND_IN = 0x100000
const STAND_IN = /([\u{100000}-\u{10ffff}])/u
const STAND_INS = new RegExp(STAND_IN, 'gu')
/** Enough for a mention in any platform's syntax. */
const ELEMENT_SIZE = 32
const TIGHT_FILL = 0.95

interface Draft {
  quote?: h
  text: string
}

/** A text for each message in `content`. Elements other than text are added to `embedded`. */
function draftsOf(content: h[], embedded: h[]): Draft[] {
  let draft: Draft = { text: '' }
  const drafts = [draft]
  const begin = (): void => void drafts.push((draft = { text: '' }))
  const embed = (element: h): string =>
    String.fromCodePoint(FIRST_STAND_IN + embedded.push(element) - 1)

  function add(element: h): void {
    const { type, attrs, children } = element
    if (type === 'text') {
      draft.text += String(attrs.content).replace(STAND_INS, (found) => embed(h.text(found)))
    } else if (type === 'template') {
      children.forEach(add)
    } else if (type === 'message' && Object.keys(attrs).length === 0) {
      begin()
      children.forEach(add)
      begin()
    } else if (type === 'quote') {
      if (draft.quote) begin()
      draft.quote = element
    } else {
      draft.text += embed(element)
    }
  }
  content.forEach(add)
  return drafts
}

function partsOf({ quote, text }: Draft, embedded: h[], style: Style, minFill?: number): h[][] {
  const { limit, fences, sizeOf = ({ length }) => length } = style
  const rules = {
    limit,
    fences,
    minFill,
    sizeOf: (part: string) => sizeOf(part) + (part.match(STAND_INS)?.length ?? 0) * ELEMENT_SIZE,
  }
  const restore = (piece: string): h =>
    embedded[(piece.codePointAt(0) ?? 0) - FIRST_STAND_IN] ?? h.text(piece)

  const parts = split(text, rules).map((part) => part.split(STAND_IN).filter(Boolean).map(restore))
  if (quote) parts[0]?.unshift(quote)
  return parts
}

/** The messages to send for `content`. If they are more than `most`, they are merged. */
export function layOut(content: h[], style: Style, most = Infinity): h[][] {
  const embedded: h[] = []
  const written = draftsOf(content, embedded).filter(({ quote, text }) => quote || text)
  const sources = written.map(({ text }) => text)
  const drafts = (style.stripsMarkdown ? toPlainTexts(sources) : sources).map((text, index) => ({
    quote: written[index]?.quote,
    text: style.format?.(text) ?? text,
  }))
  const parts = drafts.flatMap((draft) => partsOf(draft, embedded, style))
  if (parts.length <= most) return parts

  const texts = drafts.map(({ text }) => text.replace(/^\s*\n/, '').trimEnd()).filter(Boolean)
  const merged = { quote: drafts[0]?.quote, text: texts.join('\n\n') }
  const natural = partsOf(merged, embedded, style)
  return natural.length <= most ? natural : partsOf(merged, embedded, style, TIGHT_FILL)
}
