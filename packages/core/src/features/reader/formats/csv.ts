import { parse } from 'papaparse'
import type { Read, Source } from '../reading'
import { table } from './markdown'
import { textOf } from './text'

/** Excel's way to name the delimiter, on a line of its own. */
const DELIMITER_LINE = /^sep=(.)\n/i
const DELIMITERS = ['\t', ';', ',', '|']
const SAMPLE_ROWS = 50

export function read(source: Source): Read {
  const text = textOf(source)
  const { data, errors } = parse<string[]>(text.replace(DELIMITER_LINE, ''), {
    delimiter: DELIMITER_LINE.exec(text)?.[1] ?? delimiterOf(text),
    skipEmptyLines: 'greedy',
  })
  // The rest of the file would become one cell.
  const open = errors.find(({ code }) => code === 'MissingQuotes')
  if (open) throw new Error(`a quote in row ${(open.row ?? 0) + 1} is never closed`)
  return { text: table(data) }
}

/** The one that gives most rows the same width. Papa's own guess fails on a title above the header. */
function delimiterOf(text: string): string | undefined {
  const scores = DELIMITERS.map((delimiter) => {
    const { data } = parse<string[]>(text, { delimiter, preview: SAMPLE_ROWS })
    const widths = data.map((row) => row.length).filter((width) => width > 1)
    return Math.max(0, ...widths.map((width) => widths.filter((it) => it === width).length))
  })
  return DELIMITERS[scores.indexOf(Math.max(...scores))]
}
