export { BlockError, checkBlock } from './check'
export { allTones, COLOR_BLOCKS, nearestBlock } from './colors'
export { type BlockInfo, searchBlocks } from './search'
export { blockId } from './state'
