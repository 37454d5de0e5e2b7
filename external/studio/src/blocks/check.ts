import { distance } from 'fastest-levenshtein'
import { CATALOGUE } from './catalogue'
import { searchBlocks } from './search'
import { formatState, parseState } from './state'

const MAX_SUGGESTIONS = 3
const MAX_QUOTED = 80
const CHARACTERS_PER_EDIT = 3

/** A block that cannot be placed. The message is English and says what to write instead. */
export class BlockError extends Error {}

/**
 * The one spelling of a block state: `minecraft:Oak_Stairs[half=top, facing=east]` becomes
 * `oak_stairs[facing=east,half=top]`. Throws a `BlockError` for what the catalogue lacks.
 */
export function checkBlock(text: string): string {
  const state = parseState(text)
  if (!state) {
    const quoted = JSON.stringify(text.slice(0, MAX_QUOTED))
    throw new BlockError(`${quoted} is not a block; write it like oak_stairs[facing=east,half=top]`)
  }

  const { id, values } = state
  const block = CATALOGUE.get(id)
  if (!block) {
    const close = suggest(id)
    const hint = close.length ? `did you mean ${close.join(' or ')}?` : 'search the list of blocks'
    throw new BlockError(`unknown block "${id}"; ${hint}`)
  }

  const names = Object.keys(block.properties)
  for (const [name, value] of Object.entries(values)) {
    if (!names.includes(name)) {
      throw new BlockError(`${id} has no property "${name}"; it has ${names.join(', ') || 'none'}`)
    }
    const allowed = block.properties[name]!
    if (!allowed.includes(value)) {
      throw new BlockError(`${name} of ${id} cannot be "${value}"; use ${allowed.join(', ')}`)
    }
  }
  return formatState(state)
}

/** Ids that hold the same words, or else the ones that are fewest edits away. */
function suggest(id: string): string[] {
  const found = searchBlocks(id).map((info) => info.id)
  if (found.length) return found.slice(0, MAX_SUGGESTIONS)

  const ids = [...CATALOGUE.keys()]
  const edits = ids.map((other) => distance(id, other))
  const fewest = Math.min(...edits)
  if (fewest > Math.ceil(id.length / CHARACTERS_PER_EDIT)) return []
  return ids.filter((_, index) => edits[index] === fewest).slice(0, MAX_SUGGESTIONS)
}
