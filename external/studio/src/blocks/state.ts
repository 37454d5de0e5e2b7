import type { Block } from './block'
import { ALIASES, findBlock } from './catalogue'

export type Values = Record<string, string>

/** A block state as it was written. */
export interface State {
  id: string
  values: Values
}

/** A block with a valid value for each of its properties. */
export interface Placed {
  block: Block
  values: Values
}

const MAX_LENGTH = 256
const STATE = /^(?:minecraft:)?((?:[\w.-]+:)?[\w./-]+)(?:\[(\w+=\w+(?:,\w+=\w+)*)?\])?$/

/** Reads `id[name=value,…]`, in any case and spacing. Anything else gives `undefined`. */
export function parseState(text: string): State | undefined {
  if (text.length > MAX_LENGTH) return undefined
  const tidy = text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/ ?([[\],=]) ?/g, '$1')
  const [, id, list] = STATE.exec(tidy.trim().replace(/ +/g, '_')) ?? []
  if (!id) return undefined
  const pairs = list?.split(',').map((pair) => pair.split('=')) ?? []
  return { id: ALIASES.get(id) ?? id, values: Object.fromEntries(pairs) }
}

export function formatState({ id, values }: State): string {
  const names = Object.keys(values).sort()
  return names.length ? `${id}[${names.map((name) => `${name}=${values[name]}`).join(',')}]` : id
}

/** `oak_stairs` for `oak_stairs[facing=east]`. */
export function blockId(state: string): string {
  return state.replace(/\[.*/, '')
}

/** Reads an entry of a grid's palette. */
export function readState(text: string): State {
  return parseState(text) ?? { id: blockId(text), values: {} }
}

export function withDefaults({ id, values: written }: State): Placed {
  const block = findBlock(id)
  const values: Values = {}
  for (const [name, allowed] of Object.entries(block.properties)) {
    values[name] = allowed.find((value) => value === written[name]) ?? allowed[0]!
  }
  return { block, values }
}
