import assert from 'node:assert/strict'
import { BlockError, checkBlock, nearestBlock, searchBlocks } from '../src/blocks'
import { BLOCK_IDS } from './grids'

describe('the block catalogue', () => {
  it('gives a block state one spelling', () => {
    const written = ' minecraft:Oak_Stairs[half=top, facing=east] '
    assert.equal(checkBlock(written), 'oak_stairs[facing=east,half=top]')
    assert.equal(checkBlock('Stone Bricks'), 'stone_bricks')
    assert.equal(checkBlock('grass'), 'short_grass')
    assert.deepEqual(BLOCK_IDS.map(checkBlock), BLOCK_IDS)
  })

  it('says what to write instead of a near miss', () => {
    const cases = {
      oak_plank: /did you mean oak_planks/,
      coblestone: /did you mean cobblestone\?/,
      stone_bricks_stairs: /did you mean stone_brick_stairs/,
      xyzzy: /unknown block "xyzzy"; search/,
      'oak_slab[half=top]': /no property "half"; it has type, waterlogged/,
      'stone[constructor=x]': /no property "constructor"; it has none/,
      'oak_stairs[facing=up]': /use north, east, south, west/,
      'oak_stairs[facing': /is not a block/,
      '': /is not a block/,
    }
    for (const [text, message] of Object.entries(cases)) {
      assert.throws(() => checkBlock(text), message)
      assert.throws(() => checkBlock(text), BlockError)
    }
  })

  it('gives a top tone only where the top differs', () => {
    const [grass, stone] = ['grass_block', 'stone'].map((id) => searchBlocks(id)[0])
    assert.deepEqual([grass.tone, grass.topTone], [searchBlocks('dirt')[0].tone, grass.color])
    assert.deepEqual([stone.tone, stone.topTone], [stone.color, undefined])
  })

  it('finds blocks by words and by colour', () => {
    const found = searchBlocks('slabs Mossy').map(({ id }) => id)
    assert.deepEqual(found, ['mossy_cobblestone_slab', 'mossy_stone_brick_slab'])
    assert.equal(nearestBlock('#E06000'), 'orange_concrete')
    assert.notEqual(nearestBlock(searchBlocks('sand')[0].color), 'sand', 'sand would fall')
    assert.throws(() => nearestBlock('red'), /like #a0522d/)
  })
})
