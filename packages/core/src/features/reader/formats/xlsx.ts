import { oneLine } from '@agentdir/kit'
import { format } from 'numfmt'
import { MAX_TEXT_BYTES, type Read, type Source, Unreadable } from '../reading'
import { paragraphs, table } from './markdown'
import { OfficeFile, type Tag, within, wordsOf } from './office'

interface Workbook {
  strings: string[]
  /** The number format of each style. */
  formats: string[]
  /** Whether day 0 is in 1904, as on old Macs. */
  from1904: boolean
}

const DAYS_TO_1904 = 1462
const DATE_FORMAT = /[yd]/i
const LITERALS = /"[^"]*"|\[[^[\]]*\]|\\./g

/** Formats that a file names by number. The short date differs by country, so it is given as ISO. */
// prettier-ignore
const BUILT_IN: Record<string, string> = {
  1: '0', 2: '0.00', 3: '#,##0', 4: '#,##0.00', 5: '#,##0', 6: '#,##0', 7: '#,##0.00', 8: '#,##0.00',
  9: '0%', 10: '0.00%', 11: '0.00E+00', 12: '# ?/?', 13: '# ??/??',
  14: 'yyyy-mm-dd', 15: 'd-mmm-yy', 16: 'd-mmm', 17: 'mmm-yy', 18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM', 20: 'h:mm', 21: 'h:mm:ss', 22: 'yyyy-mm-dd h:mm',
  27: 'yyyy"年"m"月"', 28: 'm"月"d"日"', 29: 'm"月"d"日"', 30: 'yyyy-mm-dd', 31: 'yyyy"年"m"月"d"日"',
  32: 'h"时"mm"分"', 33: 'h"时"mm"分"ss"秒"', 34: 'h"时"mm"分"', 35: 'h"时"mm"分"ss"秒"', 36: 'yyyy"年"m"月"',
  37: '#,##0;(#,##0)', 38: '#,##0;(#,##0)', 39: '#,##0.00;(#,##0.00)', 40: '#,##0.00;(#,##0.00)',
  41: '#,##0', 42: '#,##0', 43: '#,##0.00', 44: '#,##0.00',
  45: 'mm:ss', 46: '[h]:mm:ss', 47: 'mm:ss.0', 48: '##0.0E+0',
  50: 'yyyy"年"m"月"', 51: 'm"月"d"日"', 52: 'yyyy"年"m"月"', 53: 'm"月"d"日"', 54: 'm"月"d"日"',
  55: 'h"时"mm"分"', 56: 'h"时"mm"分"ss"秒"', 57: 'yyyy"年"m"月"', 58: 'm"月"d"日"',
}

export function read({ bytes }: Source): Read {
  const file = new OfficeFile(bytes)
  const { main } = file
  const links = file.links(main)
  const [settings] = file.tags(main, 'workbookPr')
  const workbook = {
    strings: Array.from(file.tags(file.linked(main, 'sharedStrings'), 'si'), wordsOf),
    formats: formatsOf(file, file.linked(main, 'styles')),
    from1904: ['1', 'true'].includes(settings?.attributes.date1904 ?? ''),
  }
  const sheets = [...file.tags(main, 'sheet')]
  if (sheets.length === 0) throw new Error('it has no sheets')

  // Whoever hid a sheet does not expect the bot to quote it.
  const shown = sheets.filter(({ attributes: { state = 'visible' } }) => state === 'visible')
  const texts = shown.map(({ attributes: { name = '', link = '' } }) => {
    const text = table(gridOf(file.tags(links.get(link)?.path, 'row', 'mergeCell'), workbook))
    return text && `# Sheet: ${oneLine(name)}\n\n${text}`
  })
  return { text: paragraphs(texts) }
}

function formatsOf(file: OfficeFile, part: string | undefined): string[] {
  const lists = [...file.tags(part, 'numFmts', 'cellXfs')]
  const all = (name: string): Tag['attributes'][] =>
    lists.flatMap((list) => within(list, name)).map(({ attributes }) => attributes)
  const own = new Map(all('numFmt').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]))
  return all('xf').map(({ numFmtId = '' }) => own.get(numFmtId) ?? BUILT_IN[numFmtId] ?? 'General')
}

function gridOf(tags: Iterable<Tag>, workbook: Workbook): string[][] {
  const grid: string[][] = []
  let row = -1
  let size = 0
  for (const tag of tags) {
    if (tag.name === 'mergeCell') {
      fillDown(grid, tag.attributes.ref ?? '')
      continue
    }
    row = Number(tag.attributes.r ?? row + 2) - 1
    let column = -1
    for (const cell of within(tag, 'c')) {
      column = cell.attributes.r ? placeOf(cell.attributes.r).column : column + 1
      const text = shownIn(cell, workbook)
      if (text) (grid[row] ??= [])[column] = text
      size += text.length
    }
    if (size > MAX_TEXT_BYTES) throw new Unreadable('too-long')
  }
  return grid
}

/** A cell that is merged down several rows stands in each, so that every row makes sense alone. */
function fillDown(grid: string[][], range: string): void {
  const [from, to] = range.split(':').map(placeOf)
  const text = from && grid[from.row]?.[from.column]
  if (!text || !to) return
  grid.slice(from.row, to.row + 1).forEach((row) => (row[from.column] = text))
}

/** `B3` is column 1 of row 2. */
function placeOf(address: string): { row: number; column: number } {
  const letters = [...address.replace(/\d/g, '')]
  const column = letters.reduce((sum, letter) => sum * 26 + parseInt(letter, 36) - 9, 0)
  return { row: Number(address.slice(letters.length)) - 1, column: column - 1 }
}

function shownIn(cell: Tag, { strings, formats, from1904 }: Workbook): string {
  const { t: type = 'n', s: style = 0 } = cell.attributes
  if (type === 'inlineStr') return unescaped(wordsOf(cell))
  const value = within(cell, 'v')[0]?.text
  if (!value) {
    // A file that a program wrote may have formulas that nothing has calculated yet.
    const formula = type === 'n' && within(cell, 'f')[0]?.text
    return formula ? `=${formula}` : ''
  }
  if (type === 's') return unescaped(strings[Number(value)] ?? '')
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE'
  if (type !== 'n') return unescaped(value)

  const pattern = formats[Number(style)] ?? 'General'
  // Excel shortens a long number to fit its column, but an id is worth nothing as 1.23E+11.
  if (pattern === 'General' && /^-?\d+$/.test(value)) return value
  const shift = from1904 && DATE_FORMAT.test(pattern.replace(LITERALS, '')) ? DAYS_TO_1904 : 0
  return format(pattern, Number(value) + shift, { throws: false, invalid: value })
}

/** Excel writes a control character as `_x000D_`. */
function unescaped(text: string): string {
  return text.replace(/_x([\dA-F]{4})_/g, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  )
}
