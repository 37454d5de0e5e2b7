import type { Box, Grid } from '../blocks/grid'
import { placed } from '../shared/refusal'
import { shown } from '../shared/shown'
import {
  checkBox,
  checkFields,
  checkPoint,
  checkText,
  type Fields,
  optionalText,
} from './arguments'
import { invalid } from './errors'
import { LIMITS } from './limits'

/** An operation whose shape has been checked. Its block and its part have not. */
export type Operation = { part?: string; place?: string } & (
  | { op: 'set' | 'fill' | 'shell'; box: Box; block: string }
  | { op: 'replace'; box?: Box; old: string; block: string }
  | { op: 'clear'; box?: Box }
  /** Only an upload makes this. `box` is around the grid's blocks. */
  | { op: 'paste'; box: Box; grid: Grid }
)

/** The order in which voxel.js numbers them. */
export const KINDS = ['set', 'fill', 'shell', 'replace', 'clear'] as const

/** Any other is refused: passed over, the `block` of a `clear` would wipe the whole build. */
const FIELDS = new Map<unknown, string[]>([
  ['set', ['op', 'part', 'at', 'block']],
  ['fill', ['op', 'part', 'from', 'to', 'block']],
  ['shell', ['op', 'part', 'from', 'to', 'block']],
  ['replace', ['op', 'part', 'from', 'to', 'old', 'block']],
  ['clear', ['op', 'part', 'from', 'to']],
])

function fieldsOf(value: unknown): Fields {
  const { op } = checkFields(value, 'an operation')
  return checkFields(value, shown(op), FIELDS.get(op))
}

function shapeOf(fields: Fields): Operation {
  const { op } = fields
  const part = optionalText(fields.part, '"part"')
  const anyBox = (): Box | undefined =>
    fields.from === undefined && fields.to === undefined ? undefined : checkBox(fields)
  const block = (): string => checkText(fields.block, '"block"')

  switch (op) {
    case 'set': {
      const at = checkPoint(fields.at, '"at"')
      return { op, part, box: { from: at, to: at }, block: block() }
    }
    case 'fill':
    case 'shell':
      return { op, part, box: checkBox(fields), block: block() }
    case 'replace':
      return { op, part, box: anyBox(), old: checkText(fields.old, '"old"'), block: block() }
    case 'clear':
      return { op, part, box: anyBox() }
    default:
      throw invalid(`"op" must be one of ${KINDS.join(', ')}, not ${shown(op)}`)
  }
}

function checkOperation(read: () => Fields, place: string | undefined): Operation {
  try {
    const operation = shapeOf(read())
    operation.place = place
    return operation
  } catch (error) {
    throw placed(error, place)
  }
}

export function readBatch(batch: unknown): Operation[] {
  if (!Array.isArray(batch) || batch.length > LIMITS.batch) {
    throw invalid(`"operations" must be a list of up to ${LIMITS.batch}. For more, run a program.`)
  }
  return batch.map((value, index) =>
    checkOperation(() => fieldsOf(value), `operation ${index + 1}`),
  )
}

const tampered = (): Error =>
  invalid('the program broke the record of its operations. Leave built-in objects as they are.')

function parseRecording(json: string): { words: unknown[]; rows: number[][] } {
  let recording
  try {
    recording = JSON.parse(json)
  } catch {
    throw tampered()
  }
  const { words, rows } = recording ?? {}
  if (!Array.isArray(words) || !Array.isArray(rows)) throw tampered()
  const isRow = (row: unknown): boolean => Array.isArray(row) && row.every(Number.isInteger)
  if (rows.length > LIMITS.operations || !rows.every(isRow)) throw tampered()
  return { words, rows }
}

/** Reads what voxel.js has written, which the program could have tampered with. */
export function readRecording(json: string): Operation[] {
  const { words, rows } = parseRecording(json)
  const word = (number = 0): unknown => (number > 0 ? words[number - 1] : undefined)
  return rows.map((row) => {
    const [kind = -1, line, part, block, old] = row
    const from = row.length > 5 ? row.slice(5, 8) : undefined
    const to = row.length > 8 ? row.slice(8) : undefined
    const op = KINDS[kind]
    const fields = { op, part: word(part), block: word(block), old: word(old), at: from, from, to }
    return checkOperation(() => fields, line ? `line ${line}` : undefined)
  })
}
