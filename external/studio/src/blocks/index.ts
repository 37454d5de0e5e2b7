import { CATALOGUE } from './catalogue'

export { BlockError, checkBlock } from './check'
export { COLOR_BLOCKS, nearestBlock } from './colors'
export { type BlockInfo, searchBlocks } from './search'
export { blockId } from './state'

/** Every id of the catalogue, without `minecraft:`. */
export const BLOCK_IDS: readonly string[] = [...CATALOGUE.keys()]
