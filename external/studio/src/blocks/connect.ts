import { type Shape, SIDES } from './block'
import type { Grid } from './grid'
import { formatState, type Placed, readState, type Values, withDefaults } from './state'

const MAX_PALETTE = 0x10000
const AIR = withDefaults({ id: 'air', values: {} })

/** The neighbours in the order of `SIDES`, and the one above. */
type Rule = (self: Placed, around: Placed[], above: Placed) => Values

const RULES: Partial<Record<Shape, Rule>> = {
  fence: (self, around) => eachSide(around, (other, side) => joinsFence(self, other, side)),
  pane: (_, around) => eachSide(around, joinsPane),
  vine: (_, around) => eachSide(around, offersFace),
  wall: wallSides,
  stairs: (self, around) => ({ shape: stairCorner(self, around) }),
}

/**
 * Joins fences, panes, walls, vines and the corners of stairs to their neighbours, as the game does
 * when a player places them. A property that was written stays.
 */
export function connect(grid: Grid): Grid {
  const [width, height, length] = grid.size
  const states = grid.palette.map(readState)
  const placed = states.map(withDefaults)
  const rules = placed.map(({ block }) => RULES[block.shape])
  if (!rules.some(Boolean)) return grid

  const palette = [...grid.palette]
  const cells = grid.cells.slice()
  const entries = new Map(palette.map((state, entry) => [state, entry]))
  /** A build has few different neighbourhoods, so each is worked out once. */
  const known = new Map<string, number>()

  function join(entry: number, neighbours: number[]): number {
    const around = neighbours.map((other) => placed[other] ?? AIR)
    const above = around.pop()!
    const { id, values } = states[entry]!
    const derived = rules[entry]!(placed[entry]!, around, above)
    const state = formatState({ id, values: { ...derived, ...values } })
    if (!entries.has(state) && palette.length < MAX_PALETTE) {
      entries.set(state, palette.push(state) - 1)
    }
    return entries.get(state) ?? entry
  }

  const from = grid.cells
  for (let index = 0; index < from.length; index++) {
    const entry = from[index]!
    if (!rules[entry]) continue
    const x = index % width
    const z = Math.floor(index / width) % length
    const neighbours = [
      z > 0 ? from[index - width]! : 0,
      x < width - 1 ? from[index + 1]! : 0,
      z < length - 1 ? from[index + width]! : 0,
      x > 0 ? from[index - 1]! : 0,
      index < (height - 1) * width * length ? from[index + width * length]! : 0,
    ]
    const key = String.fromCharCode(entry, ...neighbours)
    let joined = known.get(key)
    if (joined === undefined) {
      joined = join(entry, neighbours)
      if (known.size < MAX_PALETTE) known.set(key, joined)
    }
    cells[index] = joined
  }
  return { ...grid, palette, cells }
}

/** The index in `SIDES` of where a block faces. */
export function facingOf({ values }: Placed): number {
  return SIDES.findIndex((side) => side === values.facing)
}

export function isFullCube({ block, values }: Placed): boolean {
  return block.shape === 'cube' || (block.shape === 'slab' && values.type === 'double')
}

function eachSide(around: Placed[], joins: (other: Placed, side: number) => boolean): Values {
  return Object.fromEntries(SIDES.map((name, side) => [name, String(joins(around[side]!, side))]))
}

/** Whether the neighbour on this side turns a whole face to us. */
function offersFace(other: Placed, side: number): boolean {
  if (other.block.shape === 'stairs') return facingOf(other) === (side + 2) % 4
  return isFullCube(other) || other.block.shape === 'glass'
}

function isGateInLine(other: Placed, side: number): boolean {
  return other.block.shape === 'gate' && facingOf(other) % 2 !== side % 2
}

function joinsFence(self: Placed, other: Placed, side: number): boolean {
  if (other.block.shape !== 'fence') return offersFace(other, side) || isGateInLine(other, side)
  return (self.block.id === 'nether_brick_fence') === (other.block.id === 'nether_brick_fence')
}

function joinsPane(other: Placed, side: number): boolean {
  return other.block.shape === 'pane' || other.block.shape === 'wall' || offersFace(other, side)
}

function wallSides(_: Placed, around: Placed[], above: Placed): Values {
  const joined = around.map((other, side) => joinsPane(other, side) || isGateInLine(other, side))
  const [north, east, south, west] = joined
  const inLine = north === south && east === west && (north || east)
  const carries = ['torch', 'lantern', 'fence'].includes(above.block.shape)
  const height = isFullCube(above) || above.block.shape === 'wall' ? 'tall' : 'low'
  const sides = SIDES.map((name, side) => [name, joined[side] ? height : 'none'])
  return { ...Object.fromEntries(sides), up: String(!inLine || carries) }
}

function stairCorner(self: Placed, around: Placed[]): string {
  const facing = facingOf(self)
  const [ahead, right, behind, left] = [0, 1, 2, 3].map((turns) => {
    const other = around[(facing + turns) % 4]!
    const matches = other.block.shape === 'stairs' && other.values.half === self.values.half
    return matches ? ['same', 'right', 'opposite', 'left'][(facingOf(other) - facing + 4) % 4] : ''
  })
  if (ahead === 'left' && right !== 'same') return 'outer_left'
  if (ahead === 'right' && left !== 'same') return 'outer_right'
  if (behind === 'left' && left !== 'same') return 'inner_left'
  if (behind === 'right' && right !== 'same') return 'inner_right'
  return 'straight'
}
