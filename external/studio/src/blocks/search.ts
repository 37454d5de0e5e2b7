import type { Properties } from './block'
import { CATALOGUE } from './catalogue'

export interface BlockInfo {
  id: string
  /** `#rrggbb` */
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
    .map(({ id, side, properties }) => {
      const color = (side.pattern === 'turf' && side.accent) || side.color
      return { id, color: `#${color.toString(16).padStart(6, '0')}`, properties }
    })
}
