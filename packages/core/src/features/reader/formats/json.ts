import { isRecord, oneLine } from '@agentdir/kit'
import type { Read, Source } from '../reading'
import { paragraphs, plain, table } from './markdown'
import { textOf } from './text'

/** Matches strings too, so that digits inside them are passed over. */
const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi
const MAX_HEADING_LEVEL = 3

export function read(source: Source): Read {
  const text = textOf(source)
  // First as it stands, so that an error names a place in the file.
  JSON.parse(text)
  // Numbers stay as written: a Discord id has more digits than JavaScript keeps.
  const quoted = text.replace(TOKEN, (token) => (/^[-\d]/.test(token) ? `"${token}"` : token))
  return { text: render(JSON.parse(quoted), 1) }
}

/** Plain fields as a list, and under them each nested one with a heading. */
function render(value: unknown, level: number): string {
  if (!isNested(value)) return plain(inline(value))
  if (Array.isArray(value)) return renderList(value)
  const fields = Object.entries(value)
  const hasHeading = ([, field]: [string, unknown]): boolean =>
    level <= MAX_HEADING_LEVEL && isNested(field)
  const list = fields.filter((field) => !hasHeading(field))
  const sections = fields
    .filter(hasHeading)
    .flatMap(([key, field]) => [`${'#'.repeat(level)} ${oneLine(key)}`, render(field, level + 1)])
  const lines = list.map(([key, field]) => `- ${oneLine(`${key}: ${inline(field)}`)}`)
  return paragraphs([lines.join('\n'), ...sections])
}

/** Records that mostly have the same fields make a table. */
function renderList(items: unknown[]): string {
  if (items.every(isRecord)) {
    const keys = [...new Set(items.flatMap(Object.keys))]
    if (items.every((item) => Object.keys(item).length * 2 > keys.length)) {
      const rows = items.map((item) => new Map(Object.entries(item)))
      return table([keys, ...rows.map((row) => keys.map((key) => inline(row.get(key) ?? '')))])
    }
  }
  return items.map((item) => `- ${oneLine(inline(item))}`).join('\n')
}

function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(', ')}]`
  if (!isRecord(value)) return String(value)
  const fields = Object.entries(value).map(([key, field]) => `${key}: ${inline(field)}`)
  return `{${fields.join(', ')}}`
}

function isNested(value: unknown): value is object {
  return isRecord(value) || (Array.isArray(value) && value.some(isRecord))
}
