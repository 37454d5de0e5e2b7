import assert from 'node:assert/strict'
import { gunzipSync, gzipSync } from 'node:zlib'
// Another implementation of NBT than the plugin's, so that a mistake cannot cancel itself out.
import { decode, encode, Int, Short, type TagObject } from 'nbt-ts'
import { blockId } from '../src/blocks'
import type { Grid } from '../src/blocks/grid'
import { exportSchem, importSchem } from '../src/builds/schem'
import { BLOCK_IDS, gridOf, statesOf } from './grids'

const LIMITS = { side: 256, cells: 100_000 }

/** Reads an export as the Sponge specification says. */
function exported(grid: Grid) {
  const { name, tag } = decode(gunzipSync(exportSchem(grid)))
  const root = tag as TagObject
  const names = new Map(Object.entries(root.Palette).map(([state, at]) => [Number(at), state]))
  const bytes = [...(root.BlockData as Int8Array)]
  const states: string[] = []
  while (bytes.length) {
    const low = bytes.shift()
    states.push(names.get(low & 0x80 ? (low & 0x7f) + 128 * bytes.shift() : low))
  }
  return { name, root, states }
}

const SIZE = { Width: new Short(2), Height: new Short(1), Length: new Short(2) }
const Palette = {
  'minecraft:stone': new Int(0),
  'minecraft:cave_air': new Int(1),
  'minecraft:oak_log[axis=x]': new Int(130),
  'create:shaft[axis=y]': new Int(3),
}
const Data = Int8Array.of(0, 1, -126, 1, 3)
const STATES = ['stone', 'air', 'oak_log[axis=x]', 'create:shaft[axis=y]']

function version2(changes: TagObject = {}): Buffer {
  const root = { Version: new Int(2), ...SIZE, Palette, BlockData: Data, ...changes }
  return gzipSync(encode('Schematic', root))
}

describe('a Sponge schematic', () => {
  it('is exported with every block in its place, and comes back the same', () => {
    const grid = gridOf([10, 5, 12], (x, y, z) => BLOCK_IDS[x + 10 * z + 120 * y])
    const { name, root, states } = exported(grid)
    assert.equal(name, 'Schematic')
    assert.deepEqual([root.Version, root.DataVersion], [new Int(2), new Int(3700)])
    assert.deepEqual(
      [root.Width, root.Height, root.Length],
      grid.size.map((side) => new Short(side)),
    )
    assert.deepEqual(
      states.map(blockId),
      statesOf(grid).map((id) => `minecraft:${id}`),
    )
    assert.ok(states.includes('minecraft:oak_leaves[distance=1,persistent=true,waterlogged=false]'))

    const back = importSchem(exportSchem(grid), LIMITS)
    assert.deepEqual(
      statesOf(back.grid).map((state) => `minecraft:${state}`),
      states,
    )
    assert.deepEqual(back.unknown, [])
  })

  it('has fences, panes, walls and stairs joined, except where a property was written', () => {
    const rows = [
      ['oak_fence', 'oak_fence[west=false]', 'stone', 'glass_pane', 'brick_wall', 'stone'],
      [],
      ['oak_stairs[facing=east]', 'air', 'oak_stairs[facing=south]'],
      ['oak_stairs[facing=north]', 'air', 'oak_stairs[facing=west]'],
    ]
    const { states } = exported(gridOf([6, 1, 4], (x, _y, z) => rows[z][x]))
    assert.match(states[0], /east=true,north=false,south=false,.*west=false/)
    assert.match(states[1], /east=true,.*west=false/)
    assert.match(states[3], /east=true,.*west=true/)
    assert.match(states[4], /east=low,north=none,south=none,up=false,.*west=low/)
    assert.match(states[12], /shape=straight/)
    assert.match(states[14], /shape=outer_right/)
    assert.match(states[18], /shape=outer_right/)
  })

  it('is imported in version 2 and 3, gzipped or not, with what was dropped', () => {
    const BlockEntities = [{ Id: 'minecraft:chest' }]
    const Blocks = { Palette, Data, BlockEntities }
    const Schematic = { Version: new Int(3), ...SIZE, Blocks, Entities: [{}, {}], Biomes: {} }
    const second = version2({ BlockEntities, Entities: [{}, {}], BiomeData: Int8Array.of(0) })
    for (const file of [second, gunzipSync(second), gzipSync(encode('', { Schematic }))]) {
      const { grid, dropped, unknown } = importSchem(file, LIMITS)
      assert.deepEqual(grid.size, [2, 1, 2])
      assert.deepEqual(statesOf(grid), STATES)
      assert.deepEqual(dropped, { blockEntities: 1, entities: 2, biomes: true })
      assert.deepEqual(unknown, ['create:shaft'])
      assert.equal(exported(grid).states[3], 'create:shaft[axis=y]')
    }
  })

  it('is refused with the reason', () => {
    const other = (root: TagObject) => gzipSync(encode('', root))
    const endlessList = Buffer.from('0a00000900016100' + '00ffffff00', 'hex')
    const cases: [Uint8Array, string, RegExp][] = [
      [Buffer.alloc(0), 'not-schematic', /not a schematic/],
      [Buffer.from('\nhello'), 'not-schematic', /not a schematic/],
      [other({ Data: {} }), 'not-schematic', /not a schematic/],
      [other({ Version: new Int(6), Regions: {} }), 'litematic', /Litematica/],
      [other({ Materials: 'Alpha', Blocks: Data }), 'legacy-schematic', /MCEdit/],
      [other({ size: [], blocks: [] }), 'structure', /structure block/],
      [version2({ Version: new Int(1) }), 'unsupported-version', /version 1/],
      [version2().subarray(0, 40), 'damaged', /cannot be unpacked/],
      [gzipSync(endlessList), 'damaged', /unknown tag 0/],
      [version2({ Height: new Short(2) }), 'damaged', /4 blocks, and room for 8/],
      [version2({ BlockData: Int8Array.of(0, 0, 0, 9) }), 'damaged', /lacks block 9/],
      [version2({ Palette: { '<at id="1"/>': new Int(0) } }), 'damaged', /not a block/],
      [version2({ Width: new Short(-1) }), 'too-large', /65535×1×2/],
      [gzipSync(Buffer.alloc(5_000_000)), 'too-large', /unpacks to more than/],
      [
        gzipSync(
          Buffer.concat([Buffer.from('0a0000090001610a000f4240', 'hex'), Buffer.alloc(1_000_001)]),
        ),
        'too-large',
        /tags/,
      ],
    ]
    for (const [file, code, message] of cases) {
      assert.throws(() => importSchem(file, LIMITS), { code, message })
    }
  })
})
