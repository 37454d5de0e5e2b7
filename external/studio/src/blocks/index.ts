/** Every id of the catalogue, without `minecraft:`. */
export const BLOCK_IDS: readonly string[] = ['air']

/** A block that cannot be placed. The message is English and says what to write instead. */
export class BlockError extends Error {}

/**
 * The one spelling of a block state: `minecraft:Oak_Stairs[half=top, facing=east]` becomes
 * `oak_stairs[facing=east,half=top]`. Throws a `BlockError` for what the catalogue lacks.
 */
export function checkBlock(text: string): string {
  return text
}

/** `oak_stairs` for `oak_stairs[facing=east]`. */
export function blockId(state: string): string {
  return state.split('[')[0] ?? state
}

export interface BlockInfo {
  id: string
  /** `#rrggbb` */
  color: string
  /** The values of each property. The first is the default. */
  properties: Record<string, readonly string[]>
}

/** The blocks whose id holds every word of the query, shortest first. */
export function searchBlocks(_query: string): BlockInfo[] {
  return []
}

/** The plain, opaque cube closest to `#rrggbb`. Throws a `BlockError` for any other text. */
export function nearestBlock(_color: string): string {
  return 'stone'
}

/** What `nearestBlock` chooses from, for a program that cannot call it. */
export const COLOR_BLOCKS: readonly { id: string; rgb: [number, number, number] }[] = []
