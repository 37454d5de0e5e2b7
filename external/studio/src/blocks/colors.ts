import { type Rgb, toRgb } from './block'
import { CATALOGUE } from './catalogue'
import { BlockError } from './check'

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
