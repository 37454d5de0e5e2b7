import { shown } from '../shared/shown'
import { type Face, matchFaces, type Part } from './atlas'
import { KEEP, type Palette, parseColor } from './colors'
import { problem } from './problem'
import {
  alphaOf,
  changeArms,
  type Color,
  copyOf,
  mirrorLimb,
  pixelAt,
  setPixel,
  type Skin,
} from './skin'

const MAX_OPERATIONS = 500
const MAX_FACE_NAMES = 72
/** The largest face has as many pixels. */
const MAX_POINTS = 96
const OTHER_LIMB = new Map<unknown, [from: Part, to: Part]>([
  ['rightArm', ['rightArm', 'leftArm']],
  ['leftArm', ['leftArm', 'rightArm']],
  ['rightLeg', ['rightLeg', 'leftLeg']],
  ['leftLeg', ['leftLeg', 'rightLeg']],
])

export type Fields = Record<string, unknown>

/** A misspelt field would otherwise paint something else than was meant. */
export function fieldsOf(value: unknown, known: string[]): Fields {
  const expected = `an object with ${known.join(', ')}`
  if (typeof value !== 'object' || !value || Array.isArray(value)) {
    throw new TypeError(`expected ${expected}, not ${shown(value)}`)
  }
  const unknown = Object.keys(value).find((key) => !known.includes(key))
  if (unknown !== undefined) throw new TypeError(`${shown(unknown)} is unknown; give ${expected}`)
  return value as Fields
}

function listOf(name: string, value: unknown, most: number): unknown[] {
  if (Array.isArray(value) && value.length > 0 && value.length <= most) return value
  throw new TypeError(`${name} must be a list of 1 to ${most} items`)
}

/** A `NaN` arrives as `null`, so only an absent number may take a default. */
function wholeNumber(name: string, value: unknown, least = 0): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least) return value
  throw problem('number', { name, least, value: shown(value) })
}

function cornerOf({ x = 0, y = 0 }: Fields): [left: number, top: number] {
  return [wholeNumber('x', x), wholeNumber('y', y)]
}

/** The faces that a name, a pattern, or a list of them means. */
export function selectFaces({ arms }: Skin, value: unknown): Face[] {
  const patterns = Array.isArray(value) ? listOf('the faces', value, MAX_FACE_NAMES) : [value]
  const faces = patterns.flatMap((pattern) => {
    const found = typeof pattern === 'string' ? matchFaces(arms, pattern) : []
    if (found.length === 0) throw problem('face', { face: shown(pattern) })
    return found
  })
  return [...new Set(faces)]
}

function put(skin: Skin, face: Face, x: number, y: number, color: Color): void {
  const { name, width, height } = face
  if (x >= width || y >= height) throw problem('outside', { x, y, face: name, width, height })
  if (face.layer === 'base' && alphaOf(color) !== 0xff) throw problem('opaque', { face: name })
  setPixel(skin, face, x, y, color)
}

function fill(skin: Skin, fields: Fields, palette: Palette): void {
  const color = parseColor(fields.color, palette)
  const [left, top] = cornerOf(fields)
  for (const face of selectFaces(skin, fields.face)) {
    const toEdges = {
      width: Math.max(face.width - left, 1),
      height: Math.max(face.height - top, 1),
    }
    const size = { ...toEdges, ...fields }
    const width = wholeNumber('width', size.width, 1)
    const height = wholeNumber('height', size.height, 1)
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) put(skin, face, left + x, top + y, color)
    }
  }
}

function pixels(skin: Skin, fields: Fields, palette: Palette): void {
  const color = parseColor(fields.color, palette)
  const faces = selectFaces(skin, fields.face)
  for (const point of listOf('points', fields.points, MAX_POINTS)) {
    if (!Array.isArray(point) || point.length !== 2) {
      throw new TypeError(`a point is [x, y], not ${shown(point)}`)
    }
    const x = wholeNumber('x', point[0])
    const y = wholeNumber('y', point[1])
    for (const face of faces) put(skin, face, x, y, color)
  }
}

function rows(skin: Skin, fields: Fields, palette: Palette): void {
  const [left, top] = cornerOf(fields)
  const faces = selectFaces(skin, fields.face)
  const lines = listOf('rows', fields.rows, 12)

  for (const [y, line] of lines.entries()) {
    // Models miscount, and a short row would shift a drawing without a word.
    if (typeof line !== 'string' || line.length !== String(lines[0]).length) {
      throw new TypeError(`rows are texts of one length, and ${shown(line)} is not; pad with "."`)
    }
    for (const [x, letter] of [...line].entries()) {
      if (letter === KEEP) continue
      const color = palette.get(letter)
      if (color === undefined) throw new TypeError(`the palette has no ${shown(letter)}`)
      for (const face of faces) put(skin, face, left + x, top + y, color)
    }
  }
}

function copy(skin: Skin, { from, to, flip }: Fields): void {
  const [source, another] = selectFaces(skin, from)
  if (!source || another) throw new TypeError('from must name one face')
  if (flip !== undefined && flip !== 'x' && flip !== 'y') throw new TypeError('flip is "x" or "y"')

  const { width, height } = source
  const before = copyOf(skin)
  for (const face of selectFaces(skin, to)) {
    if (face.width !== width || face.height !== height) {
      const sizes = `${width}×${height}, but ${face.name} is ${face.width}×${face.height}`
      throw new TypeError(`${source.name} is ${sizes}`)
    }
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const column = flip === 'x' ? width - 1 - x : x
        const row = flip === 'y' ? height - 1 - y : y
        put(skin, face, x, y, pixelAt(before, source, column, row))
      }
    }
  }
}

function mirror(skin: Skin, { from }: Fields): void {
  const limbs = OTHER_LIMB.get(from)
  if (!limbs) throw new TypeError(`from is one of ${[...OTHER_LIMB.keys()].join(', ')}`)
  mirrorLimb(skin, ...limbs)
}

function arms(skin: Skin, { to }: Fields): void {
  if (to !== 'classic' && to !== 'slim') throw new TypeError('to is "classic" or "slim"')
  changeArms(skin, to)
}

interface Operator {
  fields: string[]
  run(skin: Skin, fields: Fields, palette: Palette): void
}

const OPERATORS = new Map<unknown, Operator>([
  ['fill', { run: fill, fields: ['face', 'color', 'x', 'y', 'width', 'height'] }],
  ['pixels', { run: pixels, fields: ['face', 'color', 'points'] }],
  ['rows', { run: rows, fields: ['face', 'rows', 'x', 'y'] }],
  ['copy', { run: copy, fields: ['from', 'to', 'flip'] }],
  ['mirror', { run: mirror, fields: ['from'] }],
  ['arms', { run: arms, fields: ['to'] }],
])

export function applyOperation(skin: Skin, operation: unknown, palette: Palette = new Map()): void {
  const operator = OPERATORS.get((operation as Fields | null)?.op)
  if (!operator) throw new TypeError(`op is one of ${[...OPERATORS.keys()].join(', ')}`)
  operator.run(skin, fieldsOf(operation, ['op', ...operator.fields]), palette)
}

/** The skin after all the operations. The one that is given stays as it is. */
export function applyBatch(before: Skin, operations: unknown, palette: Palette): Skin {
  const skin = copyOf(before)
  for (const [index, operation] of listOf('operations', operations, MAX_OPERATIONS).entries()) {
    try {
      applyOperation(skin, operation, palette)
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause)
      throw new Error(`nothing was painted, because of operations[${index}]: ${reason}`, { cause })
    }
  }
  return skin
}
