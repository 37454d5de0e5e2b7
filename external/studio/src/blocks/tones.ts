import type { Block } from './block'
import { ALIASES, CATALOGUE } from './catalogue'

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
