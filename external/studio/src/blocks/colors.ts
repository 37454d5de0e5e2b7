import { type Block, type Rgb, toRgb } from './block'
import { ALIASES, CATALOGUE } from './catalogue'
import { BlockError } from './check'

export interface Tones {
  /** Of the sides, as `#rrggbb`. */
  tone: string
  /** Only where the top of the upright block differs. */
  topTone?: string
}

export const toHex = (color: number): string => `#${color.toString(16).padStart(6, '0')}`

export function tonesOf({ side, end = side }: Block): Tones {
  const tone = toHex(side.color)
  return end.color === side.color ? { tone } : { tone, topTone: toHex(end.color) }
}

/** By id and by alias, for all that can be seen. */
export function allTones(): Record<string, Tones> {
  const entries = [...CATALOGUE.keys(), ...ALIASES.keys()].flatMap((id) => {
    const block = CATALOGUE.get(ALIASES.get(id) ?? id)!
    return block.shape === 'air' ? [] : [[id, tonesOf(block)] as const]
  })
  return Object.fromEntries(entries)
}

/** Cubes that look the same from all sides and stay as they are placed: no sand, no bare copper. */
export const COLOR_BLOCKS: readonly { id: string; rgb: Rgb }[] = [...CATALOGUE.values()]
  .filter((block) => block.shape === 'cube' && !block.end && !block.glows && !block.falls)
  .filter((block) => !block.side.accent && !Object.keys(block.properties).length)
  .filter(({ id }) => id !== 'bedrock' && !CATALOGUE.has(`waxed_${id}`))
  .map(({ id, side }) => ({ id, rgb: toRgb(side.color) }))

/** The one of `COLOR_BLOCKS` closest to `#rrggbb`. Throws a `BlockError` for any other text. */
export function nearestBlock(color: string): string {
  if (!/^#[\da-f]{6}$/i.test(color)) throw new BlockError('write a colour like #a0522d')
  const wanted = toRgb(parseInt(color.slice(1), 16))
  const differences = COLOR_BLOCKS.map(({ rgb }) => difference(rgb, wanted))
  return COLOR_BLOCKS[differences.indexOf(Math.min(...differences))]!.id
}

/** Weighted as the eye sees it. */
function difference(one: Rgb, other: Rgb): number {
  return 3 * (one[0] - other[0]) ** 2 + 4 * (one[1] - other[1]) ** 2 + 2 * (one[2] - other[2]) ** 2
}
