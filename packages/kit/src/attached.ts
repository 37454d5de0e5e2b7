// How a model is shown a file that a member attached: in a chat and in a folder test alike.
import { decodeBytes, decodeFile } from './encoding'
import { type Span, spansAbout } from './spans'
import { head, markLines, tail } from './strings'

/** A rotated log has a number after its extension. */
const TEXT_FILE =
  /\.(?:txt|md|log|out|err|[ct]sv|json[5cl]?|ya?ml|toml|ini|cfg|conf|properties|xml|html?|css|[jt]sx?|vue|py|[ch](?:pp)?|cs|java|kt|gradle|go|rs|lua|php|sql|sh|bat|ps1|srt)(?:\.\d+)?$/i
/** With the old formats, of which the reader says what to save them as. */
const DOCUMENT = /\.(?:pdf|(?:doc|xls|ppt)[xm]?|wps|et|dps)$/i

/** Of each end of a long file. */
const PREVIEW_CHARACTERS = 2000
const PAGE_CHARACTERS = 10_000
const MAX_DAMAGED_SHARE = 0.02

/** What `read` is asked for. */
export interface Wanted {
  /** In characters. Below 0, it counts from the end. */
  offset?: number
  find?: string
}

/** Nothing for a file that is not opened. Code and data are shown as they were written. */
export function kindOfFile(name: string): 'text' | 'document' | undefined {
  if (DOCUMENT.test(name)) return 'document'
  return TEXT_FILE.test(name) ? 'text' : undefined
}

/** A crash cuts a log off within a character, or pads it with zeros. Nothing if it is binary. */
export function decodeAttached(bytes: Uint8Array): string | undefined {
  const whole = decodeFile(bytes)
  if (whole !== undefined) return whole
  const text = decodeBytes(bytes).replaceAll('\0', '')
  const damaged = countIn(text, /\uFFFD|(?!\s|.\[)\p{Cc}/gu)
  return text && damaged <= Math.max(text.length * MAX_DAMAGED_SHARE, 1) ? text : undefined
}

/** A short text whole. Of a long one both ends, since a log has its cause last. */
export function previewOf(text: string, address: string): string {
  if (text.trim() === '') return `[${address} is empty]`
  if (text.length <= 2 * PREVIEW_CHARACTERS) return `[content of ${address}]\n${markLines(text)}`
  // In whole lines, unless they are very long.
  const start = head(text, PREVIEW_CHARACTERS).replace(/\n.{0,200}$/, '')
  const end = tail(text, PREVIEW_CHARACTERS).replace(/^.{0,200}\r?\n/, '')
  const left = text.length - start.length - end.length
  return [
    `[start of ${address}, which has ${text.length} characters]`,
    markLines(start.trimEnd()),
    `[${left} characters are left out here. To search them, call read with this uri and "find": ` +
      `a few words. To read on, give "offset": ${start.length}. The end of the file follows.]`,
    markLines(end.trimEnd()),
  ].join('\n')
}

/** What `read` gives. The author of a text that `isMembers` must not pass for the system. */
export function excerptOf(
  text: string,
  { offset = 0, find }: Wanted,
  { isMembers = true, pageLength = PAGE_CHARACTERS } = {},
): string {
  const mark = isMembers ? markLines : (same: string): string => same
  if (find?.trim()) return findIn(text, find, mark)
  if (offset > text.length) throw new Error(`the offset is past the end, at ${text.length}`)
  const unread = tail(text, offset < 0 ? -offset : text.length - offset)
  const shown = head(unread, pageLength)
  if (shown.length === unread.length) return mark(shown)
  const end = text.length - unread.length + shown.length
  return `${mark(shown)}\n[${text.length} characters in all. Read on with offset ${end}.]`
}

function findIn(text: string, words: string, mark: (text: string) => string): string {
  const { spans, hasMore } = spansAbout(text, words)
  if (spans.length === 0) {
    return '[None of these words is in the file. Try others, in the language of the file.]'
  }
  const show = (span: Span): string => {
    const upToEnd = head(text, span.end)
    const lines = [...contextOf(text, span.start), tail(upToEnd, upToEnd.length - span.start)]
    return `[at offset ${span.start} of ${text.length}]\n${mark(lines.join('\n'))}`
  }
  const more = '[There are more matches. Give rarer words, or read from an offset.]'
  return [...spans.map(show), ...(hasMore ? [more] : [])].join('\n')
}

/** The heading that a place is under, such as its page or sheet, and the header of its table. */
function contextOf(text: string, at: number): string[] {
  const before = `\n${text.slice(0, at)}`
  const heading = before.lastIndexOf('\n#')
  const table = text[at] === '|' ? before.lastIndexOf('\n\n|') : -1
  const lineAt = (start: number): string => /^.{0,300}/u.exec(before.slice(start))?.[0] ?? ''
  const lines = [heading < 0 ? '' : lineAt(heading + 1), table < 0 ? '' : lineAt(table + 2)]
  const known = lines.filter((line) => /^(?:#+ |\|)/.test(line))
  return known.length > 0 ? [...known, '…'] : []
}

function countIn(text: string, pattern: RegExp): number {
  let count = 0
  while (pattern.test(text)) count++
  return count
}
