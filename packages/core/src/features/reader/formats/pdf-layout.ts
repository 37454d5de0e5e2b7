// A PDF has only pieces of text at places. Headings, paragraphs and tables are told from those.
import { oneLine } from '@agentdir/kit'
import { paragraphs, plain, table } from './markdown'

interface Piece {
  str: string
  /** A matrix, of which the last two numbers are the place. */
  transform: number[]
  width: number
  height: number
}

interface Cell {
  text: string
  left: number
  right: number
}

export interface Line {
  /** The text, split at wide gaps. */
  cells: Cell[]
  size: number
  y: number
}

// Distances are in multiples of the font's size.
const WORD_GAP = 0.15
const CELL_GAP = 1.1
const PARAGRAPH_GAP = 1.9
const HEADING_SIZE = 1.15
const MAX_HEADING_CHARS = 100

/** Fonts share one shape between a character and its radical, and PDFs often name the radical. */
const RADICALS = /[\u2e80-\u2fdf]/g
/** The simplified radicals, which Unicode does not normalize. */
const SIMPLIFIED = new Map(
  Array.from('⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳', (radical, index) => [
    radical,
    '民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟'.charAt(index),
  ]),
)
const WIDE = /[\u3000-\u9fff\uff00-\uffef]/
const BULLET = /^(?:[^\p{L}\p{N}]|\d{1,3}[.)、])$/u

export function linesOf(pieces: Piece[]): Line[] {
  const lines: Line[] = []
  for (const { str, transform, width, height: size } of pieces) {
    const text = str
      .replace(/\p{Cc}/gu, '')
      .replace(RADICALS, (radical) => SIMPLIFIED.get(radical) ?? radical.normalize('NFKC'))
    if (!text.trim()) continue
    const [x = 0, y = 0] = transform.slice(4)
    const line = lines.at(-1)
    const last = line?.cells.at(-1)
    const cell = { text, left: x, right: x + width }
    if (!line || !last || Math.abs(line.y - y) > Math.max(size, line.size) / 2) {
      lines.push({ cells: [cell], size, y })
      continue
    }
    if (text.length > last.text.length) line.size = size
    const gap = (x - last.right) / size
    if (gap > CELL_GAP && !(line.cells.length === 1 && BULLET.test(last.text))) {
      line.cells.push(cell)
    } else {
      last.text = gap > WORD_GAP ? joined(last.text, text, ' ') : last.text + text
      last.right = cell.right
    }
  }
  return lines
}

/** The size that most of the text has. */
export function bodySizeOf(lines: Line[]): number {
  const amounts = new Map<number, number>()
  for (const { size, cells } of lines) {
    amounts.set(size, (amounts.get(size) ?? 0) + textOf(cells).length)
  }
  return [...amounts].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0
}

/** One page as Markdown. */
export function layOut(lines: Line[], bodySize: number): string {
  const blocks: Line[][] = []
  for (const [index, line] of lines.entries()) {
    const above = lines[index - 1]
    if (above && belongTogether(above, line)) blocks.at(-1)?.push(line)
    else blocks.push([line])
  }
  const margin = lines.reduce((most, line) => Math.max(most, rightOf(line)), 0)
  return paragraphs(blocks.map((block) => render(block, bodySize, margin)))
}

function belongTogether(above: Line, line: Line): boolean {
  const rows = [above, line].filter(({ cells }) => cells.length > 1)
  if (rows.length > 0) return rows.length === 2
  return Math.abs(above.size - line.size) < 1 && above.y - line.y < line.size * PARAGRAPH_GAP
}

function render(block: Line[], bodySize: number, margin: number): string {
  const rows = block.map(({ cells }) => cells)
  if (rows.length > 1 && rows.every((cells) => cells.length > 1)) return table(inColumns(rows))

  // Chinese wraps within a word, which a search would then miss.
  const text = block.reduce((sofar, { cells, size }, index) => {
    const wrapped = margin - rightOf(block[index - 1]) < 2 * size
    return wrapped ? joined(sofar, textOf(cells), '\n') : `${sofar}\n${textOf(cells)}`
  }, '')
  const isLarge = block.every(({ size }) => size > bodySize * HEADING_SIZE)
  return isLarge && text.length <= MAX_HEADING_CHARS ? `## ${oneLine(text)}` : plain(text.trim())
}

/** The fullest row sets the columns, so that an empty cell does not shift those after it. */
function inColumns(rows: Cell[][]): string[][] {
  const columns = rows.reduce((fullest, row) => (row.length > fullest.length ? row : fullest))
  return rows.map((row) => {
    if (row.length === columns.length) return row.map(({ text }) => text)
    const texts = columns.map(() => '')
    for (const { text, left, right } of row) {
      const overlaps = columns.map((it) => Math.min(it.right, right) - Math.max(it.left, left))
      texts[overlaps.indexOf(Math.max(...overlaps))] += ` ${text}`
    }
    return texts
  })
}

function textOf(cells: Cell[]): string {
  return cells.map(({ text }) => text).join(' ')
}

function rightOf(line?: Line): number {
  return line?.cells.at(-1)?.right ?? 0
}

function joined(before: string, after: string, space: string): string {
  return before + (WIDE.test(before.slice(-1)) && WIDE.test(after.charAt(0)) ? '' : space) + after
}
