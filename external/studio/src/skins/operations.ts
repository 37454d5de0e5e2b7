import { placed, Refusal } from '../shared/refusal'
import { shown } from '../shared/shown'
import { type Fields, fieldsOf, listOf, selectFaces, wholeNumber } from './arguments'
import type { Face, Part } from './atlas'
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
/** The largest face has as many pixels, and as many rows. */
const MAX_POINTS = 96
const MAX_ROWS = 12
const OTHER_LIMB = new Map<unknown, [from: Part, to: Part]>([
  ['rightArm', ['rightArm', 'leftArm']],
  ['leftArm', ['leftArm', 'rightArm']],
  ['rightLeg', ['rightLeg', 'leftLeg']],
  ['leftLeg', ['leftLeg', 'rightLeg']],
])

function cornerOf({ x = 0, y = 0 }: Fields): [left: number, top: number] {
  return [wholeNumber('x', x), wholeNumber('y', y)]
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
      throw new Refusal(`a point is [x, y], not ${shown(point)}`)
    }
    const x = wholeNumber('x', point[0])
    const y = wholeNumber('y', point[1])
    for (const face of faces) put(skin, face, x, y, color)
  }
}

function rows(skin: Skin, fields: Fields, palette: Palette): void {
  const [left, top] = cornerOf(fields)
  const faces = selectFaces(skin, fields.face)
  const lines = listOf('rows', fields.rows, MAX_ROWS)

  for (const [y, line] of lines.entries()) {
    // Models miscount, and a short row would shift a drawing without a word.
    if (typeof line !== 'string' || line.length !== String(lines[0]).length) {
      throw new Refusal(`rows are texts of one length, and ${shown(line)} is not; pad with "."`)
    }
    for (const [x, letter] of [...line].entries()) {
      if (letter === KEEP) continue
      const color = palette.get(letter)
      if (color === undefined) throw new Refusal(`the palette has no ${shown(letter)}`)
      for (const face of faces) put(skin, face, left + x, top + y, color)
    }
  }
}

function copy(skin: Skin, { from, to, flip }: Fields): void {
  const [source, another] = selectFaces(skin, from)
  if (!source || another) throw new Refusal('from must name one face')
  if (flip !== undefined && flip !== 'x' && flip !== 'y') throw new Refusal('flip is "x" or "y"')

  const { width, height } = source
  const before = copyOf(skin)
  for (const face of selectFaces(skin, to)) {
    if (face.width !== width || face.height !== height) {
      const sizes = `${width}×${height}, but ${face.name} is ${face.width}×${face.height}`
      throw new Refusal(`${source.name} is ${sizes}`)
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
  if (!limbs) throw new Refusal(`from is one of ${[...OTHER_LIMB.keys()].join(', ')}`)
  mirrorLimb(skin, ...limbs)
}

function arms(skin: Skin, { to }: Fields): void {
  if (to !== 'classic' && to !== 'slim') throw new Refusal('to is "classic" or "slim"')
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
  if (!operator) throw new Refusal(`op is one of ${[...OPERATORS.keys()].join(', ')}`)
  operator.run(skin, fieldsOf(operation, ['op', ...operator.fields]), palette)
}

/** The skin after all the operations. The one that is given stays as it is. */
export function applyBatch(before: Skin, operations: unknown, palette: Palette): Skin {
  const skin = copyOf(before)
  for (const [index, operation] of listOf('operations', operations, MAX_OPERATIONS).entries()) {
    try {
      applyOperation(skin, operation, palette)
    } catch (error) {
      throw placed(error, `nothing was painted, because of operations[${index}]`)
    }
  }
  return skin
}
