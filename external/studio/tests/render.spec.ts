import assert from 'node:assert/strict'
import { PNG } from 'pngjs'
import type { Grid } from '../src/blocks/grid'
import { renderBuild, type RenderOptions } from '../src/render'
import { BLOCK_IDS, gridOf } from './grids'

function look(grid: Grid, options: RenderOptions = {}) {
  const { width, height, data } = PNG.sync.read(renderBuild(grid, { size: 128, ...options }))
  const pixels = Array.from({ length: width * height }, (_, at) =>
    data.subarray(at * 4, at * 4 + 3),
  )
  const at = (x: number, y: number) =>
    pixels[Math.floor(y * height) * width + Math.floor(x * width)]
  return { width, height, pixels, at }
}

const isRed = ([red, green, blue]: Buffer) => red > 2 * green && red > 2 * blue
const isMark = ([red, green, blue]: Buffer) => red > 240 && green < 60 && blue > 130

describe('a picture of a build', () => {
  it('shows the sides that its angle names', () => {
    const redIn = (side: (x: number, z: number) => boolean) => {
      const grid = gridOf([7, 7, 7], (x, y, z) => (y === 3 && side(x, z) ? 'red_wool' : 'stone'))
      const angles = ['southeast', 'southwest', 'northwest', 'northeast', 'front', 'side'] as const
      return angles.filter((angle) => look(grid, { angle }).pixels.some(isRed))
    }
    assert.deepEqual(
      redIn((x, z) => x === 3 && z === 6),
      ['southeast', 'southwest', 'front'],
    )
    assert.deepEqual(
      redIn((x, z) => x === 6 && z === 3),
      ['southeast', 'northeast', 'side'],
    )
  })

  it('has north at the top, and shadows, when seen from above', () => {
    const grid = gridOf([9, 9, 9], (x, y, z) => {
      if (x === 4 && z === 4) return 'stone'
      return y === 0 && (x === 8 && z === 0 ? 'red_wool' : 'white_concrete')
    })
    const { at } = look(grid, { angle: 'top' })
    assert.ok(isRed(at(0.89, 0.11)))
    assert.ok(at(0.65, 0.37)[0] < 0.8 * at(0.35, 0.63)[0])
  })

  it('shows what is behind glass, and the light of a lamp', () => {
    const behind = (front: string) => {
      const grid = gridOf([7, 7, 2], (_x, _y, z) => (z ? front : 'red_wool'))
      const [red, , blue] = look(grid, { angle: 'front' }).at(0.5, 0.5)
      return red - blue
    }
    assert.ok(behind('glass') > behind('stone') + 30)

    const beside = (lamp: string) => {
      const grid = gridOf([7, 7, 2], (x, y, z) => (z ? x === 4 && y === 3 && lamp : 'stone'))
      return look(grid, { angle: 'front' }).at(0.76, 0.56)[0]
    }
    assert.ok(beside('redstone_lamp[lit=true]') > beside('redstone_lamp') + 15)
  })

  it("outlines a mark where it is on the plot, even outside the build's box", () => {
    const grid: Grid = { ...gridOf([4, 4, 4], () => 'stone'), origin: [-50, 10, 70] }
    const { pixels, width } = look(grid, {
      angle: 'top',
      marks: [{ from: [-44, 10, 70], to: [-43, 11, 71] }],
    })
    const columns = pixels.flatMap((pixel, at) => (isMark(pixel) ? [at % width] : []))
    assert.ok(columns.length > 20)
    assert.ok(Math.min(...columns) > 0.65 * width)
  })

  it('draws every block, unknown ones and an empty plot, within the limits of size', () => {
    for (const id of ['create:cogwheel', 'tuff_brick_stairs[facing=sideways]']) {
      assert.notDeepEqual(
        look(gridOf([1, 1, 1], () => id)).pixels,
        look(gridOf([1, 1, 1], () => 'air')).pixels,
      )
    }
    const all = gridOf([25, 1, 25], (x, _y, z) => BLOCK_IDS[z * 25 + x])
    assert.equal(look(all, { size: 1 }).width, 128)
    assert.equal(look(gridOf([0, 0, 0], () => 'air')).height, 128)
  })
})
