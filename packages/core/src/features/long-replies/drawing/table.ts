import { gap, indent, type Row, rowOf, rule, shade } from './rows'
import { typeset } from './type'

const CELL = { size: 29, lineHeight: 44, color: '#1f2328' }
const PADDING = 14
/** Five Chinese characters. Text that has to wrap in a narrower column is not read with ease. */
const MIN_WRAPPED_WIDTH = 5 * CELL.size + 2 * PADDING
const [HEAD, STRIPE, LINE] = ['#e8edf4', '#f6f8fa', '#d1d9e0']
/** How much of a cell's spare room goes to the left of its text. */
const LEAD = { left: 0, center: 0.5, right: 1 }

/** Its cells are Pango's markup. */
export interface Table {
  header: string[]
  body: string[][]
  align: (keyof typeof LEAD | null)[]
}

/** Narrow columns get what they want and the others share the rest, if that leaves them enough. */
function shareOut(wanted: number[], width: number): number[] | undefined {
  let rest = width
  for (const [index, narrowest] of wanted.toSorted((a, b) => a - b).entries()) {
    const share = Math.floor(rest / (wanted.length - index))
    if (narrowest > share) {
      return share < MIN_WRAPPED_WIDTH ? undefined : wanted.map((it) => Math.min(it, share))
    }
    rest -= narrowest
  }
  return wanted.map((it) => it + Math.floor(rest / wanted.length))
}

async function lineOf(cells: string[], widths: number[], align: Table['align']): Promise<Row> {
  const row: Row = { height: 0, layers: [] }
  let left = 0
  for (const [column, width] of widths.entries()) {
    const room = width - 2 * PADDING
    const text = await typeset(cells[column] ?? '', CELL, room)
    const lead = Math.round((room - text.width) * LEAD[align[column] ?? 'left'])
    row.layers.push({ ...text, left: left + PADDING + lead, top: PADDING })
    row.height = Math.max(row.height, text.height + 2 * PADDING)
    left += width
  }
  return row
}

/** A table that is too wide for a phone becomes a card for each of its lines. */
async function cardsOf({ header, body }: Table, width: number): Promise<Row[]> {
  const rows: Row[] = []
  for (const cells of body) {
    const fields = cells.map(
      (cell, column) =>
        `<span foreground="#59636e">${header[column]}</span>\u2003${column ? cell : `<b>${cell}</b>`}`,
    )
    const text = rowOf(await typeset(fields.join('\n'), CELL, width - 4 * PADDING))
    const card = indent([gap(PADDING), { ...text, height: text.height + PADDING }], 2 * PADDING)
    rows.push(gap(PADDING), ...shade(card, STRIPE, width))
  }
  return rows.slice(1)
}

export async function layOutTable(table: Table, width: number): Promise<Row[]> {
  const lines = [table.header.map((cell) => `<b>${cell}</b>`), ...table.body]
  const wanted: number[] = []
  for (const column of table.header.keys()) {
    const text = await typeset(lines.map((cells) => cells[column]).join('\n'), CELL, width)
    // A line is a little longer than its ink, most of all after Chinese punctuation.
    wanted.push(text.width + 3 * PADDING)
  }
  const widths = shareOut(wanted, width)
  if (!widths)
    return cardsOf(
      table.body.length > 0 ? table : { ...table, body: [table.header.map(() => '')] },
      width,
    )

  const rows: Row[] = []
  for (const [index, cells] of lines.entries()) {
    const row = { ...(await lineOf(cells, widths, table.align)), staysWithNext: index === 0 }
    rows.push(...shade([row], index === 0 ? HEAD : index % 2 ? 'white' : STRIPE, width))
  }
  return [...rows, ...rule(LINE, width)]
}
