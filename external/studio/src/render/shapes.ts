import { type Paint, paint, type Shape, SIDES } from '../blocks/block'
import type { Point } from '../blocks/grid'
import type { Values } from '../blocks/state'

/** A box inside a block, in sixteenths. */
export interface Piece {
  from: Point
  to: Point
  /** Instead of the block's own paint. Such a piece never glows. */
  paint?: Paint
}

type Range = [from: number, to: number]

const ALL: Range = [0, 16]
const WOOD = paint('bark', 0x6e5433)
const IRON = paint('plain', 0x3b4252)
const LINEN = paint('wool', 0xf0f0ec)
const LATCH = paint('plain', 0xc8c8c8)

function box(x: Range, y: Range, z: Range, paint?: Paint): Piece {
  return { from: [x[0], y[0], z[0]], to: [x[1], y[1], z[1]], paint }
}

function post(width: number, y: Range, paint?: Paint): Piece {
  const across: Range = [8 - width / 2, 8 + width / 2]
  return box(across, y, across, paint)
}

/** Turns a piece clockwise, seen from above. */
export function turn(piece: Piece, quarters: number): Piece {
  if (quarters <= 0) return piece
  const { from, to, paint } = piece
  return turn(
    box([16 - to[2], 16 - from[2]], [from[1], to[1]], [from[0], to[0]], paint),
    quarters - 1,
  )
}

function flip({ from, to, paint }: Piece): Piece {
  return box([from[0], to[0]], [16 - to[1], 16 - from[1]], [from[2], to[2]], paint)
}

/** The pieces of the northern arm, repeated on every joined side. */
function arms(values: Values, arm: (value: string) => Piece[]): Piece[] {
  return SIDES.flatMap((side, quarters) => {
    const value = values[side]!
    if (value === 'false' || value === 'none') return []
    return arm(value).map((piece) => turn(piece, quarters))
  })
}

function stairs({ shape, half }: Values): Piece[] {
  const side: Range = shape!.endsWith('left') ? [0, 8] : [8, 16]
  const pieces = [
    box(ALL, [0, 8], ALL),
    box(shape!.startsWith('outer') ? side : ALL, [8, 16], [0, 8]),
  ]
  if (shape!.startsWith('inner')) pieces.push(box(side, [8, 16], [8, 16]))
  return half === 'top' ? pieces.map(flip) : pieces
}

/** Whole sheets rather than arms, since a seam would show through the glass. */
function pane(values: Values): Piece[] {
  const [north, east, south, west] = SIDES.map((side) => values[side] === 'true')
  const pieces = []
  if (east || west) pieces.push(box([west ? 0 : 7, east ? 16 : 9], ALL, [7, 9]))
  if (north || south) pieces.push(box([7, 9], ALL, [north ? 0 : 7, south ? 16 : 9]))
  return pieces.length ? pieces : [post(2, ALL)]
}

function gate({ open }: Values): Piece[] {
  const posts = [box([0, 2], [5, 16], [7, 9]), box([14, 16], [5, 16], [7, 9])]
  if (open === 'true') {
    return [...posts, box([0, 2], [6, 15], [1, 7]), box([14, 16], [6, 15], [1, 7])]
  }
  const rails = [box([2, 14], [6, 9], [7, 9]), box([2, 14], [12, 15], [7, 9])]
  return [...posts, ...rails, box([6, 10], [9, 12], [7, 9])]
}

function door({ open, hinge }: Values): Piece[] {
  if (open !== 'true') return [box(ALL, ALL, [13, 16])]
  return [box(hinge === 'left' ? [0, 3] : [13, 16], ALL, ALL)]
}

function trapdoor({ open, half }: Values): Piece[] {
  if (open === 'true') return [box(ALL, ALL, [13, 16])]
  return [box(ALL, half === 'top' ? [13, 16] : [0, 3], ALL)]
}

function button({ face }: Values): Piece[] {
  if (face === 'wall') return [box([5, 11], [6, 10], [14, 16])]
  return [box([5, 11], face === 'floor' ? [0, 2] : [14, 16], [6, 10])]
}

function lantern({ hanging }: Values): Piece[] {
  const hangs = hanging === 'true'
  const y = hangs ? 2 : 0
  const frame = [post(6, [y, y + 1], IRON), post(5, [y + 7, y + 9], IRON)]
  return [post(6, [y + 1, y + 7]), ...frame, post(1, [y + 9, hangs ? 16 : 11], IRON)]
}

function rod({ axis, facing }: Values): Piece[] {
  if (axis === 'x') return [box(ALL, [7, 9], [7, 9])]
  if (axis === 'z' || SIDES.some((side) => side === facing)) return [box([7, 9], [7, 9], ALL)]
  return [post(2, ALL)]
}

function campfire({ lit }: Values): Piece[] {
  const lower = [box([1, 5], [0, 4], ALL, WOOD), box([11, 15], [0, 4], ALL, WOOD)]
  const upper = [box(ALL, [3, 7], [1, 5], WOOD), box(ALL, [3, 7], [11, 15], WOOD)]
  return [...lower, ...upper, ...(lit === 'true' ? [post(6, [0, 10]), post(3, [10, 14])] : [])]
}

function bed({ part }: Values): Piece[] {
  const frame = box(ALL, [0, 4], ALL, WOOD)
  if (part === 'foot') return [frame, box(ALL, [4, 9], ALL)]
  return [frame, box(ALL, [4, 9], [0, 8], LINEN), box(ALL, [4, 9], [8, 16])]
}

const whole = () => [box(ALL, ALL, ALL)]
const none = () => []

/** Each shape as it stands when it faces north. Plants are not made of boxes. */
export const PIECES: Record<Shape, (values: Values) => Piece[]> = {
  air: none,
  plant: none,
  tallPlant: none,
  cube: whole,
  glass: whole,
  leaves: whole,
  water: whole,
  stairs,
  pane,
  gate,
  door,
  trapdoor,
  button,
  lantern,
  rod,
  campfire,
  bed,
  slab: ({ type }) => [box(ALL, [type === 'top' ? 8 : 0, type === 'bottom' ? 8 : 16], ALL)],
  fence: (values) => [
    post(4, ALL),
    ...arms(values, () => [box([7, 9], [6, 9], [0, 6]), box([7, 9], [12, 15], [0, 6])]),
  ],
  wall: (values) => [
    ...(values.up === 'true' ? [post(8, ALL)] : []),
    ...arms(values, (height) => [box([5, 11], [0, height === 'tall' ? 16 : 14], [0, 8])]),
  ],
  vine: (values) => arms(values, () => [box(ALL, ALL, [0.5, 0.6])]),
  plate: () => [post(14, [0, 1])],
  carpet: () => [box(ALL, [0, 1], ALL)],
  snow: ({ layers }) => [box(ALL, [0, 2 * Number(layers)], ALL)],
  path: () => [box(ALL, [0, 15], ALL)],
  ladder: () => [box(ALL, ALL, [15, 15.1])],
  torch: () => [post(2, [0, 8], WOOD), post(3, [8, 11])],
  wallTorch: () => [box([7, 9], [3, 11], [13, 16], WOOD), box([6.5, 9.5], [11, 14], [12, 15])],
  chest: () => [post(14, [0, 14]), box([7, 9], [7, 11], [0, 1], LATCH)],
  pot: () => [post(6, [0, 6])],
}
