import { oneLine } from '@agentdir/kit'
import { MAX_TEXT_BYTES, Unreadable } from '../reading'

/** Keeps a line of the document from being taken for a heading or a fence. */
export function plain(text: string): string {
  return text.replace(/^(?=#{1,6}\s|```|~~~|[-=]{3,}$)/gm, '\\')
}

export function paragraphs(parts: string[]): string {
  return parts.filter(Boolean).join('\n\n')
}

/** Rows, which may have holes, as a table. Empty rows and columns are left out. */
export function table(cells: string[][]): string {
  const rows = cells.filter((row) => row.some((cell) => cell.trim()))
  const used = new Set<number>()
  for (const row of rows) row.forEach((cell, column) => cell.trim() && used.add(column))
  const columns = [...used].sort((a, b) => a - b)
  if (rows.length * columns.length > MAX_TEXT_BYTES) throw new Unreadable('too-long')

  // A title often stands above the header, in one cell or merged across several.
  const start = rows.findIndex((row) => textsOf(row).length > 1)
  const titles = rows.splice(0, Math.max(start, 0)).map((row) => plain(textsOf(row).join('')))
  const lines = rows.map((row) => columns.map((column) => cellOf(row[column] ?? '')))
  if (lines.length > 0) lines.splice(1, 0, Array<string>(columns.length).fill('---'))
  return paragraphs([...titles, lines.map((line) => `| ${line.join(' | ')} |`).join('\n')])
}

function textsOf(row: string[]): string[] {
  return [...new Set(Object.values(row).map(oneLine))].filter(Boolean)
}

function cellOf(text: string): string {
  return oneLine(text).replaceAll('|', '\\|')
}
