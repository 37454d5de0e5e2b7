import type { Box } from '../blocks/grid'
import { overlap, sizeOf, volumeOf } from './boxes'
import { invalid } from './errors'
import { LIMITS } from './limits'
import { AIR, type Build, forEachCell, plotOf } from './plot'
import type { Region } from './types'

const SYMBOLS = '.abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'

/** The blocks of a box as one character each. */
export function readRegion(build: Build, wanted: Box): Region {
  const box = overlap(plotOf(build), wanted)
  if (!box) return { box, legend: {}, layers: [], parts: [] }
  if (volumeOf(box) > LIMITS.regionCells) {
    throw invalid(
      `${sizeOf(box).join('×')} is more than the ${LIMITS.regionCells} cells of one reading. ` +
        'Read fewer layers at a time.',
    )
  }

  const symbols = new Map([[AIR, '.']])
  const owners = new Set<number>()
  function symbolAt(index: number): string {
    const block = build.cells[index]!
    if (block !== AIR) owners.add(build.owners[index]!)
    const symbol = symbols.get(block) ?? SYMBOLS[symbols.size]
    if (!symbol) throw invalid(`the box has over ${SYMBOLS.length} different blocks. Read less.`)
    symbols.set(block, symbol)
    return symbol
  }

  const layers: Region['layers'] = []
  const { from, to } = box
  for (let y = from[1]; y <= to[1]; y++) {
    const rows: string[] = Array(sizeOf(box)[2]).fill('')
    const layer: Box = { from: [from[0], y, from[2]], to: [to[0], y, to[2]] }
    forEachCell(build, layer, (index, _x, _y, z) => (rows[z - from[2]] += symbolAt(index)))
    const below = layers.at(-1)
    if (below?.rows.join() === rows.join()) below.y[1] = y
    else layers.push({ y: [y, y], rows })
  }

  const legend = [...symbols].map(([block, symbol]) => [symbol, build.palette[block]!])
  const parts = [...owners].map((owner) => build.parts[owner]!)
  return { box, legend: Object.fromEntries(legend), layers, parts }
}
