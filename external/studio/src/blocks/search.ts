import type { Properties } from './block'
import { CATALOGUE } from './catalogue'
import { toHex, type Tones, tonesOf } from './tones'

export interface BlockInfo extends Tones {
  id: string
  /** What the block is known by, as `#rrggbb`: green for grass, whose sides are brown. */
  color: string
  properties: Properties
}

/** The blocks whose id holds every word of the query, in singular or plural, shortest first. */
export function searchBlocks(query: string): BlockInfo[] {
  const words = query
    .toLowerCase()
    .replace('minecraft:', '')
    .split(/[\s_]+/)
    .map((word) => word.replace(/(?<=..)s$/, ''))
  return [...CATALOGUE.values()]
    .filter(({ id }) => words.every((word) => id.includes(word)))
    .sort((one, other) => one.id.length - other.id.length)
    .map((block) => {
      const { id, side, properties } = block
      const color = (side.pattern === 'turf' && side.accent) || side.color
      return { id, color: toHex(color), ...tonesOf(block), properties }
    })
}
