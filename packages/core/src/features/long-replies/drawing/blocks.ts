import type { MarkedToken, Token, Tokens } from 'marked'
import type { Inline } from './markdown'
import { gap, indent, type Row, rowOf, rule, shade } from './rows'
import { layOutTable } from './table'
import { escape, type Style, typeset } from './type'

export const BODY = { size: 34, lineHeight: 54, color: '#1f2328' }
const CODE = { size: 26, lineHeight: 40, color: '#e6edf3' }
const HEADING_SIZES = [48, 41, 37]
const [MUTED, LINE, CODE_BACKGROUND] = ['#59636e', '#d1d9e0', '#22272e']
const SPACE = 24
/** Deeper lists and quotes are not indented further. */
const MIN_WIDTH = 400
/** A page can end after so many lines of a paragraph or of code. */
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

/** The lines are all of one height, so the pixels can be cut between any two. */
async function linesOf(markup: string, style: Style, width: number): Promise<Row[]> {
  const text = await typeset(markup, style, width)
  const rows: Row[] = []
  const step = LINES_PER_ROW * style.lineHeight
  for (let top = 0; top < text.height; top += step) {
    const height = Math.min(step, text.height - top)
    const data = text.data.subarray(top * text.width * 4, (top + height) * text.width * 4)
    rows.push(rowOf({ data, width: text.width, height }))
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

async function code({ text }: Tokens.Code, { width, inline }: Column): Promise<Row[]> {
  const lines = await linesOf(inline.code(text), CODE, width - 2 * SPACE)
  return shade([gap(SPACE), ...indent(lines, SPACE), gap(SPACE)], CODE_BACKGROUND, width)
}

async function quote({ tokens }: Tokens.Blockquote, column: Column): Promise<Row[]> {
  const [inner, inset] = narrowed({ ...column, style: { ...column.style, color: MUTED } }, 30)
  const rows = indent(await layOut(tokens, inner), inset)
  return inset ? shade(rows, LINE, 6) : rows
}

async function list({ items, ordered, start }: Tokens.List, column: Column): Promise<Row[]> {
  const markers = items.map(({ task, checked }, index) => {
    const box = task ? (checked ? '[x]' : '[  ]') : ''
    return ordered ? `${Number(start) + index}.${box}` : box || '•'
  })
  const style = { ...column.style, color: MUTED }
  const { width } = await typeset([...new Set(markers)].join('\n'), style)
  const [inner, inset] = narrowed({ ...column, spacing: SPACE / 3 }, Math.max(width, 22) + 14)

  const rows: Row[] = []
  for (const [index, { tokens }] of items.entries()) {
    const marker = rowOf(await typeset(markers[index] ?? '', style))
    const content = indent(await layOut(tokens, inner), inset)
    // The marker stands beside the first line, where there is one and it has room.
    const height = inset && content.length > 0 ? 0 : marker.height
    rows.push(gap(SPACE / 3), { ...marker, height, staysWithNext: true }, ...content)
  }
  return rows.slice(1)
}

async function block(token: MarkedToken, column: Column): Promise<Row[]> {
  const { inline, style, width } = column
  switch (token.type) {
    case 'space':
    case 'def':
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
    case 'table': {
      const markupOf = (cells: Tokens.TableCell[]): string[] => cells.map((it) => inline.markup(it.tokens))
      const table = { header: markupOf(token.header), body: token.rows.map(markupOf) }
      return layOutTable({ ...table, align: token.align }, width)
    }
    case 'paragraph':
    case 'text':
      return linesOf(inline.markup(token.tokens ?? [token]), style, width)
    default:
      return linesOf(escape(token.raw), style, width)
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
