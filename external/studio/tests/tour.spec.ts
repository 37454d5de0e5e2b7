import assert from 'node:assert/strict'
import { gunzipSync, gzipSync } from 'node:zlib'
import { decode, encode, Int } from 'nbt-ts'
import { PNG } from 'pngjs'
import { BUILD_JOBS as jobs } from '../src/builds/jobs'
import { shotsOf } from '../src/builds/tour'
import { filmTour } from '../src/builds/workshop'
import { renderBuild } from '../src/render'
import { encodeGif, shoot, stageOf } from '../src/render/film'
import { gridOf } from './grids'

const fill = (from, to, block) => ({ op: 'fill', part: 'yard', from, to, block })
const yard = (...more) =>
  jobs.batch(undefined, [fill([-5, 0, -5], [5, 0, 5], 'stone'), ...more]).content

describe('a spawn and a tour', () => {
  it('names each wall on the way, by the real shapes of blocks', () => {
    const touches = (block, cut = false) =>
      jobs
        .guide(yard(fill([-2, 1, 0], [-2, 2, 0], block), fill([2, 1, 0], [3, 2, 0], block)), {
          tour: [{ at: [-4, 1, 0] }, { at: [5, 1, 0], cut }],
        })
        .check.touches.map(({ where, at }) => `${where}: ${at}`)
    const walls = ['between stops 1 and 2: -2,2,0', 'between stops 1 and 2: 2,2,0']
    assert.deepEqual(touches('stone'), walls)
    assert.deepEqual(touches('glass_pane'), walls)
    assert.deepEqual(touches('stone', true), [])
    for (const block of ['oak_door[facing=east]', 'red_carpet', 'poppy']) {
      assert.deepEqual(touches(block), [], block)
    }
  })

  it('says why nobody can stand on a spawn', () => {
    const problem = (spawn) => jobs.guide(yard(), { spawn }).check.spawnProblem
    assert.equal(problem([0, 1, 0]), undefined)
    assert.match(problem([0, 0, 0]), /inside stone/)
    assert.match(problem([0, 3, 0]), /no block under/)
  })

  it('writes the spawn as WorldEdit reads it, and reads it from both versions', () => {
    const spawnIn = (file) => jobs.importSchem(undefined, file, 'import').overview.spawn
    const file = jobs.exportSchem(jobs.guide(yard(), { spawn: [2, 1, 7] }).content)
    const root = decode(gunzipSync(file)).tag
    // SpongeSchematicV2Reader: the player is at the smallest corner minus this.
    assert.deepEqual(Object.values(root.Metadata).map(Number), [-7, -1, -12])
    assert.deepEqual(spawnIn(file), [7, 1, 12])
    assert.equal(spawnIn(jobs.exportSchem(yard())), undefined)

    const Offset = Int32Array.of(-3, -1, 4)
    const packed = (changes) => gzipSync(encode('Schematic', { ...root, Offset, ...changes }))
    assert.deepEqual(spawnIn(packed({})), [7, 1, 12])
    const Blocks = { Palette: root.Palette, Data: root.BlockData }
    assert.deepEqual(spawnIn(packed({ Version: new Int(3), Blocks })), [3, 1, -4])
  })

  it('turns the short way, ends on its last stop, and is short however long the way', () => {
    const shots = shotsOf([
      { at: [0, 0, 0], lookAt: [1, 1, 20] },
      { at: [0, 0, 0], lookAt: [-1, 1, 20] },
      { at: [0, 0, 250] },
    ])
    assert.ok(shots.length > 50 && shots.length <= 64)
    assert.ok(shots.every(({ turn }) => Math.abs(turn - shots[0].turn) < 10))
    assert.deepEqual(shots.at(-1).at, [0.5, 1.62, 250.5])
  })

  it('shows a room from inside: no sky through near walls, a ceiling, and less light', () => {
    const look = (roof: boolean, turn: number, rise: number) => {
      const room = gridOf([5, 5, 5], (x, y, z) =>
        x % 4 && z % 4 && y && (y < 4 || !roof) ? 'air' : 'red_wool',
      )
      return shoot(stageOf(room), { at: [1.1, 1.2, 3.9], turn, rise }).data
    }
    const up = look(true, -20, -30)
    assert.ok(up.every((value, at) => at % 3 > 0 || value > 1.5 * up[at + 2]))
    const sum = (data) => data.reduce((total, value) => total + value)
    assert.ok(sum(look(true, -45, 60)) < 0.8 * sum(look(false, -45, 60)))
  })

  it('keeps even a film of noise under 5 MB', () => {
    const palette = Array.from({ length: 256 }, (_, gray) => [gray, gray, gray])
    const pixels = new Uint8Array(448 * 252).map(() => Math.random() * 256)
    const { length } = encodeGif(Array(36).fill({ palette, pixels, ms: 100 }))
    assert.ok(length > 2e6 && length <= 5e6, String(length))
  })

  it('draws fewer frames when time is short, but every stop, and lasts as long', async () => {
    const stops = [0, 9, 10, 11, 40].map((x, at) => ({
      at: [x, 0, 0],
      lookAt: [0, 0, 9],
      cut: at === 2 || at === 3,
    }))
    const all = shotsOf(stops)
    const run = async (job, given) => (job === 'shots' ? [...all] : given)
    const few = await filmTour({ run }, -1)
    const summary = (shots) => [
      shots.filter(({ pause }) => pause).length,
      shots.reduce((sum, { ms }) => sum + ms, 0),
    ]
    assert.ok(few.length < all.length / 2)
    assert.deepEqual(summary(few), summary(all))
  })

  it('draws portraits, and haze on what is far', () => {
    const field = gridOf([30, 1, 30], () => 'red_wool')
    const look = (options) => PNG.sync.read(renderBuild(field, options))
    const sides = [{ height: 200 }, { height: 200, size: 128 }]
      .map(look)
      .map(({ width, height }) => [width, height])
    assert.deepEqual(sides, [
      [150, 200],
      [128, 200],
    ])
    const [plain, hazy] = [0, 1].map((haze) => look({ size: 128, height: 128, haze }).data)
    const gain = (y) => hazy[(y * 128 + 64) * 4 + 2] - plain[(y * 128 + 64) * 4 + 2]
    assert.ok(gain(46) > gain(82) + 60 && gain(82) > 0)
  })
})
