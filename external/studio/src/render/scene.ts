import { connect } from '../blocks/connect'
import type { Grid, Point } from '../blocks/grid'
import { type Model, modelOf } from './model'

export const CHUNK = 8

/** Air around the blocks, so that whole chunks and all neighbours can be read without checks. */
const MARGIN = CHUNK

export interface Chunk {
  corner: Point
  hasClear: boolean
}

/** A grid made ready for drawing. Its coordinates are indices into `cells`, margin included. */
export interface Scene {
  /** Where the scene's 0, 0, 0 lies on the plot. */
  origin: Point
  /** How far apart neighbours along each axis are in `cells`. */
  strides: Point
  cells: Uint16Array
  models: Model[]
  /** The chunks that hold something. */
  chunks: Chunk[]
  /** The centres of the first and last block of each row, which enclose all others. */
  hull: Point[]
  /** The height that the lowest block stands on. */
  floor: number
}

export function prepare(plot: Grid): Scene {
  const grid = connect(plot)
  const [width, height, length] = grid.size
  const row = width + 2 * MARGIN
  const layer = row * (length + 2 * MARGIN)
  const cells = new Uint16Array(layer * (height + 2 * MARGIN))
  const models = grid.palette.map(modelOf)
  const chunks = new Map<number, Chunk>()
  const hull: Point[] = []

  let source = 0
  for (let y = MARGIN; y < height + MARGIN; y++) {
    for (let z = MARGIN; z < length + MARGIN; z++) {
      let first = 0
      let last = 0
      let chunk: Chunk | undefined
      for (let x = MARGIN; x < width + MARGIN; x++) {
        const entry = grid.cells[source++]!
        if (!entry) continue
        cells[x + z * row + y * layer] = entry
        if (!chunk || x >= chunk.corner[0] + CHUNK) chunk = chunkAt(x, y, z)
        chunk.hasClear ||= models[entry]!.clear
        first ||= x
        last = x
      }
      if (first) hull.push([first + 0.5, y + 0.5, z + 0.5], [last + 0.5, y + 0.5, z + 0.5])
    }
  }

  function chunkAt(x: number, y: number, z: number): Chunk {
    const corner: Point = [x - (x % CHUNK), y - (y % CHUNK), z - (z % CHUNK)]
    const key = corner[0] + corner[2] * row + corner[1] * layer
    if (!chunks.has(key)) chunks.set(key, { corner, hasClear: false })
    return chunks.get(key)!
  }

  if (!hull.length) hull.push([MARGIN + 0.5, MARGIN + 0.5, MARGIN + 0.5])
  return {
    origin: grid.origin.map((at) => at - MARGIN) as Point,
    strides: [1, layer, row],
    cells,
    models,
    chunks: [...chunks.values()],
    hull,
    floor: hull[0]![1] - 0.5,
  }
}
