import type { MarkedToken, Token, Tokens } from 'marked'
import type { Inline } from './markdown'
import { beside, gap, indent, type Row, rowOf, rule, shade } from './rows'
import { layOutTable } from './table'
import { type Bitmap, type Style, typeset } from './type'

export const BODY = { size: 34, lineHeight: 54, color: '#1f2328' }
const CODE = { size: 26, lineHeight: 40, color: '#e6edf3' }
const HEADING_SIZES = [48, 41, 37]
const [MUTED, LINE, CODE_BACKGROUND] = ['#59636e', '#d1d9e0', '#22272e']
const SPACE = 24
const DIGIT_WIDTH = 17
/** Deeper lists and quotes are not indented further. */
const MIN_WIDTH = 400
/** A page can end after so many lines of a paragraph. */
const LINES_PER_ROW = 12

/** Where blocks are set. */
export interface Column {
  width: number
  style: Style
  inline: Inline
  /** Between two blocks. */
  spacing?: number
}

function narrowed(column: Column, by: number): [Column, number] {
  const inset = column.width - by < MIN_WIDTH ? 0 : by
  return [{ ...column, width: column.width - inset }, inset]
}

function isBlank({ data, width }: Bitmap, y: number): boolean {
  return data
    .subarray(y * width * 4, (y + 1) * width * 4)
    .every((byte, at) => at % 4 < 3 || byte === 0)
}

/** A text in rows, which are cut where no ink is. */
async function linesOf(markup: string, style: Style, width: number): Promise<Row[]> {
  const text = await typeset(markup, style, width)
  const rows: Row[] = []
  for (let top = 0, bottom = 0; top < text.height; top = bottom) {
    bottom = Math.min(top + LINES_PER_ROW * style.lineHeight, text.height)
    while (!isBlank(text, bottom)) bottom++
    const data = text.data.subarray(top * text.width * 4, bottom * text.width * 4)
    rows.push(rowOf({ data, width: text.width, height: bottom - top }))
  }
  return rows
}

async function heading({ depth, tokens }: Tokens.Heading, column: Column): Promise<Row[]> {
  const size = HEADING_SIZES[depth - 1] ?? BODY.size
  const style = { ...column.style, size, lineHeight: Math.round(size * 1.45) }
  const text = await typeset(`<b>${column.inline.markup(tokens)}</b>`, style, column.width)
  const underline = depth <= 2 ? [gap(8), ...rule(LINE, column.width)] : []
  return [{ ...rowOf(text), staysWithNext: true }, ...underline]
}

/** The numbers tell a new line from one that had to wrap. */
async function code({ text, lang }: Tokens.Code, { width, inline }: Column): Promise<Row[]> {
  const lines = text.split('\n')
  const faint = { ...CODE, color: '#8b98a5' }
  const digits = String(lines.length).length
  const gutter = (digits + 1) * DIGIT_WIDTH
  const rows = lang ? await linesOf(inline.verbatim(lang), faint, width - 2 * SPACE) : []
  for (const [index, line] of lines.entries()) {
    const number = await typeset(inline.code(String(index + 1).padStart(digits)), faint)
    const content = await linesOf(inline.code(line), CODE, width - 2 * SPACE - gutter)
    rows.push(...beside(number, indent(content, gutter)))
  }
  const whole = [gap(SPACE), ...indent(rows, SPACE), gap(SPACE)]
  return shade(whole, CODE_BACKGROUND, width)
}

function table(token: Tokens.Table, { width, inline, style }: Column): Promise<Row[]> {
  const { raw, header, rows, align } = token
  // The parser drops the cells that a line has too many.
  const cellsIn = (line: string): number =>
    line
      .trim()
      .replace(/\\\||^\||\|$/g, '')
      .split('|').length
  if (raw.split('\n').some((line) => cellsIn(line) > header.length)) {
    return linesOf(inline.verbatim(raw.trimEnd()), style, width)
  }
  const markupOf = (cells: Tokens.TableCell[]): string[] =>
    cells.map((it) => inline.markup(it.tokens))
  return layOutTable({ header: markupOf(header), body: rows.map(markupOf), align }, width)
}

async function quote({ tokens }: Tokens.Blockquote, column: Column): Promise<Row[]> {
  const [inner, inset] = narrowed({ ...column, style: { ...column.style, color: MUTED } }, 30)
  const rows = indent(await layOut(tokens, inner), inset)
  return inset ? shade(rows, LINE, 6) : rows
}

async function list({ items, ordered, start }: Tokens.List, column: Column): Promise<Row[]> {
  const markers = items.map(({ raw, task, checked }, index) => {
    const box = task ? (checked ? '[x]' : '[  ]') : ''
    // Items that all have the same number are counted up.
    const number = parseInt(raw) === start ? start + index : parseInt(raw)
    return ordered ? `${number}.${box}` : box || '•'
  })
  const style = { ...column.style, color: MUTED }
  const { width } = await typeset([...new Set(markers)].join('\n'), style)
  const [inner, inset] = narrowed({ ...column, spacing: SPACE / 3 }, Math.max(width, 22) + 14)

  const rows: Row[] = []
  for (const [index, { tokens }] of items.entries()) {
    const marker = await typeset(markers[index] ?? '', style)
    const content = indent(await layOut(tokens, inner), inset)
    rows.push(gap(SPACE / 3), ...(inset ? beside(marker, content) : [rowOf(marker), ...content]))
  }
  return rows.slice(1)
}

async function block(token: MarkedToken, column: Column): Promise<Row[]> {
  const { inline, style, width } = column
  switch (token.type) {
    case 'space':
      return []
    case 'heading':
      return heading(token, column)
    case 'code':
      return code(token, column)
    case 'blockquote':
      return quote(token, column)
    case 'list':
      return list(token, column)
    case 'hr':
      return rule(LINE, width)
    case 'table':
      return table(token, column)
    case 'paragraph':
    case 'text':
      return linesOf(inline.markup(token.tokens ?? [token]), style, width)
    default:
      return linesOf(inline.verbatim(token.raw), style, width)
  }
}

/** Markdown's blocks, one below the other. */
export async function layOut(tokens: Token[], column: Column): Promise<Row[]> {
  const { spacing = SPACE } = column
  const rows: Row[] = []
  for (const token of tokens) {
    const added = await block(token as MarkedToken, column)
    const above = token.type === 'heading' ? 2 * spacing : spacing
    if (rows.length > 0 && added.length > 0) rows.push(gap(above))
    rows.push(...added)
  }
  return rows
}
