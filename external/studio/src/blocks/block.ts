import type { Pattern } from './patterns'

export type Rgb = [red: number, green: number, blue: number]

/** The values of each property. The first is the default. */
export type Properties = Record<string, readonly string[]>

/** What a face looks like. Colours are `0xrrggbb`. */
export interface Paint {
  pattern: Pattern
  color: number
  accent?: number
}

export interface Block {
  id: string
  shape: Shape
  side: Paint
  /** The top and bottom, where they differ from the sides. */
  end?: Paint
  properties: Properties
  glows?: boolean
  /** It drops when nothing is under it. */
  falls?: boolean
}

/** Clockwise, seen from above. */
export const SIDES = ['north', 'east', 'south', 'west'] as const
export const OFF = ['false', 'true']
const ON = ['true', 'false']
export const AXIS = { axis: ['y', 'x', 'z'] }
export const FACING = { facing: SIDES }
export const WET = { waterlogged: OFF }

export function numbers(first: number, last: number): string[] {
  return Array.from({ length: last - first + 1 }, (_, step) => String(first + step))
}

function eachSide(values: string[]): Properties {
  return Object.fromEntries(SIDES.map((side) => [side, values]))
}

const HALF = { half: ['bottom', 'top'] }
const OPENS = { ...FACING, open: OFF, powered: OFF }
const CORNERS = ['straight', 'inner_left', 'inner_right', 'outer_left', 'outer_right']

/** Every shape, with the properties that the game gives to blocks of that shape. */
const SHAPES = {
  air: {},
  cube: {},
  glass: {},
  // Unlike the game's default, these leaves do not wither.
  leaves: { distance: numbers(1, 7), persistent: ON, ...WET },
  water: { level: numbers(0, 15) },
  stairs: { ...FACING, ...HALF, shape: CORNERS, ...WET },
  slab: { type: ['bottom', 'top', 'double'], ...WET },
  fence: { ...eachSide(OFF), ...WET },
  gate: { ...OPENS, in_wall: OFF },
  wall: { ...eachSide(['none', 'low', 'tall']), up: ON, ...WET },
  pane: { ...eachSide(OFF), ...WET },
  door: { ...OPENS, half: ['lower', 'upper'], hinge: ['left', 'right'] },
  trapdoor: { ...OPENS, ...HALF, ...WET },
  button: { ...FACING, face: ['wall', 'floor', 'ceiling'], powered: OFF },
  plate: { powered: OFF },
  carpet: {},
  snow: { layers: numbers(1, 8) },
  path: {},
  plant: {},
  tallPlant: { half: ['lower', 'upper'] },
  vine: { ...eachSide(OFF), up: OFF },
  ladder: { ...FACING, ...WET },
  torch: {},
  wallTorch: FACING,
  lantern: { hanging: OFF, ...WET },
  rod: {},
  campfire: { ...FACING, lit: ON, signal_fire: OFF, ...WET },
  chest: { ...FACING, type: ['single', 'left', 'right'], ...WET },
  bed: { ...FACING, occupied: OFF, part: ['foot', 'head'] },
  pot: {},
} satisfies Record<string, Properties>

export type Shape = keyof typeof SHAPES

export function paint(pattern: Pattern, color: number, accent?: number): Paint {
  return { pattern, color, accent }
}

export function block(id: string, shape: Shape, side: Paint, more: Partial<Block> = {}): Block {
  return { id, shape, side, ...more, properties: { ...SHAPES[shape], ...more.properties } }
}

export function toRgb(color: number): Rgb {
  return [color >> 16, (color >> 8) & 0xff, color & 0xff]
}
