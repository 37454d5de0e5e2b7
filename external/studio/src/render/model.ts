import type { Paint, Shape } from '../blocks/block'
import { facingOf, isFullCube } from '../blocks/connect'
import type { Point } from '../blocks/grid'
import { type Placed, readState, withDefaults } from '../blocks/state'
import { type Piece, PIECES, turn } from './shapes'

/** A flat face: from `corner` along `u` and `v`, measured in blocks. */
export interface Quad {
  corner: Point
  u: Point
  v: Point
  normal: Point
  paint: Paint
  /** Its pattern lies on its side. */
  turned: boolean
  /** The texture's pixel at the corner, and how many pixels `u` and `v` span. */
  pixelX: number
  pixelY: number
  pixelsPerU: number
  pixelsPerV: number
  /** It lies against the neighbour that its normal points to, which may hide it. */
  outer: boolean
  glows: boolean
}

/** How a block state is drawn. */
export interface Model {
  id: string
  quads: Quad[]
  /** It hides the faces that touch it. */
  solid: boolean
  /** What is behind it shows through. */
  clear: boolean
  liquid: boolean
  glows: boolean
  /** How much it darkens the corners around it, from 0 to 1. */
  bulk: number
}

const UP: Point = [0, 1, 0]
const WATER_LEVEL = 14 / 16
const BULK: Partial<Record<Shape, number>> = { leaves: 0.55, stairs: 0.45, slab: 0.3, wall: 0.2 }

export function modelOf(state: string): Model {
  const placed = withDefaults(readState(state))
  const { block, values } = placed
  const glows = Boolean(block.glows) && values.lit !== 'false'
  const solid = isFullCube(placed)
  const isPlant = block.shape === 'plant' || block.shape === 'tallPlant'
  const pieces = PIECES[block.shape](values).map((piece) => turn(piece, facingOf(placed)))
  return {
    id: block.id,
    quads: isPlant ? cross(block.side) : pieces.flatMap((piece) => faces(piece, placed, glows)),
    solid,
    clear: ['glass', 'stained', 'water'].includes(block.side.pattern),
    liquid: block.shape === 'water',
    glows,
    bulk: solid ? 1 : (BULK[block.shape] ?? 0),
  }
}

/** Two crossed sheets, lit like the ground that they stand on. */
function cross(paint: Paint): Quad[] {
  return [0.15, 0.85].map((z) => ({
    corner: [0.15, 0, z],
    u: [0.7, 0, 1 - 2 * z],
    v: UP,
    normal: UP,
    paint,
    turned: false,
    pixelX: 0,
    pixelY: 16,
    pixelsPerU: 16,
    pixelsPerV: -16,
    outer: false,
    glows: false,
  }))
}

const X = 0
const Y = 1
const Z = 2
type Axis = typeof X | typeof Y | typeof Z

/** For each face: the axis that it looks along, which way, and the axes of its `u` and `v`. */
const FACES: [Axis, 1 | -1, Axis, Axis][] = [
  [Y, 1, X, Z],
  [Y, -1, X, Z],
  [X, 1, Z, Y],
  [X, -1, Z, Y],
  [Z, 1, X, Y],
  [Z, -1, X, Y],
]

function along(axis: Axis, length: number): Point {
  return [axis === X ? length : 0, axis === Y ? length : 0, axis === Z ? length : 0]
}

function faces({ from, to, paint }: Piece, { block, values }: Placed, glows: boolean): Quad[] {
  const grain = values.axis === 'x' ? X : values.axis === 'z' ? Z : Y
  return FACES.map(([axis, sign, u, v]) => {
    const plane = sign > 0 ? to[axis] : from[axis]
    const corner = from.map((sixteenths) => sixteenths / 16) as Point
    corner[axis] = block.shape === 'water' && axis === Y && sign > 0 ? WATER_LEVEL : plane / 16
    const [width, height] = [to[u] - from[u], to[v] - from[v]]
    return {
      corner,
      u: along(u, width / 16),
      v: along(v, height / 16),
      normal: along(axis, sign),
      paint: paint ?? (axis === grain ? block.end : undefined) ?? block.side,
      turned: u === grain,
      pixelX: from[u],
      pixelY: 16 - from[v],
      pixelsPerU: width,
      pixelsPerV: -height,
      outer: plane === (sign > 0 ? 16 : 0),
      glows: glows && !paint,
    }
  })
}
