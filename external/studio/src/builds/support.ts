import type { Point } from '../blocks/grid'
import { largest, measureParts } from './parts'
import { AIR, type Build, forEachBlock } from './plot'
import type { Support } from './types'

const PARTS_SHOWN = 20
/** Eaves and ledges stay below this share of their part's footprint. */
const OVERHANG_SHARE = 0.5

/** Blocks hold each other by a face or an edge, as the steps of a roof do. */
const NEIGHBOURS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z): Point => [x, y, z])))
  .filter((offset) => offset.includes(0) && offset.some((step) => step !== 0))

/** 1 for each block that a chain of blocks joins to the ground. */
function findHeld(build: Build, groundY: number): Uint8Array {
  const [width, height, length] = build.size
  const held = new Uint8Array(build.cells.length)
  const queue = new Uint32Array(build.cells.length)
  let queued = 0
  function reach(index: number): void {
    if (held[index] || build.cells[index] === AIR) return
    held[index] = 1
    queue[queued++] = index
  }

  forEachBlock(build, (index, _x, y) => y <= groundY && reach(index))
  for (let next = 0; next < queued; next++) {
    const row = Math.floor(queue[next]! / width)
    for (const offset of NEIGHBOURS) {
      const x = (queue[next]! % width) + offset[0]
      const y = Math.floor(row / length) + offset[1]
      const z = (row % length) + offset[2]
      const isInside = x >= 0 && x < width && y >= 0 && y < height && z >= 0 && z < length
      if (isInside) reach((y * length + z) * width + x)
    }
  }
  return held
}

/** 1 for the lowest block of each column in which much of a part is over nothing at all. */
function findOverhangs(build: Build, groundY: number): Uint8Array {
  const { cells, owners, parts } = build
  const columns = build.size[0] * build.size[2]
  const footprints = parts.map(() => ({ columns: 0, lastColumn: -1, open: [] as number[] }))
  for (let column = 0; column < columns; column++) {
    let isLowest = true
    for (let index = column, y = build.origin[1]; index < cells.length; index += columns, y++) {
      if (cells[index] === AIR) continue
      const footprint = footprints[owners[index]!]!
      if (footprint.lastColumn !== column) footprint.columns++
      footprint.lastColumn = column
      if (isLowest && y > groundY) footprint.open.push(index)
      isLowest = false
    }
  }

  const overhangs = new Uint8Array(cells.length)
  for (const { columns, open } of footprints) {
    if (open.length >= columns * OVERHANG_SHARE) open.forEach((index) => (overhangs[index] = 1))
  }
  return overhangs
}

export function checkSupport(build: Build): Support {
  // A cellar does not lower the ground, and a build that begins higher up stands on its own base.
  const groundY = Math.max(0, build.origin[1])
  const held = findHeld(build, groundY)
  const overhangs = findOverhangs(build, groundY)
  const partsWhere = (counts: (index: number) => boolean) =>
    largest(measureParts(build, counts), PARTS_SHOWN)
  return {
    groundY,
    floating: partsWhere((index) => !held[index]),
    overhanging: partsWhere((index) => Boolean(held[index] && overhangs[index])),
  }
}
