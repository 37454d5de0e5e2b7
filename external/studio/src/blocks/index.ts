export { BlockError, checkBlock } from './check'
export { COLOR_BLOCKS, nearestBlock } from './colors'
export { type BlockInfo, searchBlocks } from './search'
export { blockId } from './state'
