import { BlockError, blockId, checkBlock } from '../blocks'
import { BuildError } from './errors'

/** Spells blocks for one step. What a build already has is allowed, as an import can bring any. */
export function blockSpeller(palette: readonly string[]): (text: string) => string {
  const present = [...palette, ...palette.map(blockId)]
  const known = new Map(present.map((block) => [block, block]))
  return (text) => {
    try {
      if (!known.has(text)) known.set(text, checkBlock(text))
      return known.get(text)!
    } catch (error) {
      if (!(error instanceof BlockError)) throw error
      throw new BuildError('block', error.message, { block: text.slice(0, 60) })
    }
  }
}

const propertiesOf = (state: string): string[] => /\[([^[\]]*)\]/.exec(state)?.[1]?.split(',') ?? []

/** A block written without a property matches whatever that property is. */
export function matches(state: string, pattern: string): boolean {
  if (blockId(state) !== blockId(pattern)) return false
  return propertiesOf(pattern).every((property) => propertiesOf(state).includes(property))
}

/** Stairs that replace stairs face as those did, unless `block` has properties of its own. */
export function inheriting(block: string, old: string): string {
  if (block !== blockId(block)) return block
  try {
    return checkBlock(block + old.slice(blockId(old).length))
  } catch (error) {
    // The new block has other properties than the old one.
    if (error instanceof BlockError) return block
    throw error
  }
}
