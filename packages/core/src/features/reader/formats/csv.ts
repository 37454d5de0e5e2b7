import { parse } from 'papaparse'
import type { Read, Source } from '../reading'
import { table } from './markdown'
import { textOf } from './text'

/** Excel's way to name the delimiter, on a line of its own. */
const DELIMITER_LINE = /^sep=(.)\n/i

export function read(source: Source): Read {
  const text = textOf(source)
  const { data, errors } = parse<string[]>(text.replace(DELIMITER_LINE, ''), {
    delimiter: DELIMITER_LINE.exec(text)?.[1],
    delimitersToGuess: [',', '\t', ';', '|'],
    skipEmptyLines: 'greedy',
  })
  // The rest of the file would become one cell.
  const open = errors.find(({ code }) => code === 'MissingQuotes')
  if (open) throw new Error(`a quote in row ${(open.row ?? 0) + 1} is never closed`)
  return { text: table(data) }
}
