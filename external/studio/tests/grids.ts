import { CATALOGUE } from '../src/blocks/catalogue'
import type { Grid, Point } from '../src/blocks/grid'

export const BLOCK_IDS = [...CATALOGUE.keys()]

/** A grid whose block at each place is what `blockAt` returns, or else air. */
export function gridOf(size: Point, blockAt: (...at: Point) => string | undefined | false): Grid {
  const [width, height, length] = size
  const palette = ['air']
  const cells = Uint16Array.from({ length: width * height * length }, (_, cell) => {
    const row = Math.floor(cell / width)
    const state = blockAt(cell % width, Math.floor(row / length), row % length) || 'air'
    return palette.includes(state) ? palette.indexOf(state) : palette.push(state) - 1
  })
  return { origin: [0, 0, 0], size, palette, cells }
}

export function statesOf({ palette, cells }: Grid): string[] {
  return Array.from(cells, (entry) => palette[entry])
}
