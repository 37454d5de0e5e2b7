import type { Box, Grid, Point } from '../blocks/grid'
import { boxAt, overlap, sizeOf, Tally, volumeOf } from './boxes'
import { BuildError } from './errors'
import { LIMITS } from './limits'
import type { Stop } from './types'

/** The first of every palette. */
export const AIR = 0
/** The first of every list of parts: air lies in it, and nothing else does. */
export const NO_PART = 0

/** A place that a member pointed at. It keeps its cells, whatever is built there later. */
export interface Mark {
  id: number
  by: string
  note?: string
  /** The part whose blocks were marked. */
  part?: string
  only: boolean
  boxes: Box[]
}

/** What a build has besides its blocks. It stays when they change. */
interface Notes {
  marks: Mark[]
  /** The cell that a player's feet are in. */
  spawn?: Point
  tour?: Stop[]
}

export interface Build extends Grid, Notes {
  /** Paths such as `house/roof`. */
  parts: string[]
  /** For each cell, an index into `parts`. */
  owners: Uint16Array
}

type Visit = (index: number, x: number, y: number, z: number) => void

const notesOf = ({ marks, spawn, tour }: Notes): Notes => ({ marks, spawn, tour })

export function emptyBuild(notes: Notes = { marks: [] }): Build {
  const [cells, owners] = [new Uint16Array(), new Uint16Array()]
  return {
    origin: [0, 0, 0],
    size: [0, 0, 0],
    palette: ['air'],
    parts: [''],
    cells,
    owners,
    ...notesOf(notes),
  }
}

export const plotOf = (grid: Grid): Box => boxAt(grid.origin, grid.size)

/** Null for an empty build, whose plot has no cells. */
export const boundsOf = (grid: Grid): Box | null => (grid.cells.length > 0 ? plotOf(grid) : null)

export function indexOf({ origin, size }: Grid, x: number, y: number, z: number): number {
  return ((y - origin[1]) * size[2] + z - origin[2]) * size[0] + x - origin[0]
}

/** Visits the cells of the box that lie on the plot, in the order in which they are stored. */
export function forEachCell(grid: Grid, box: Box, visit: Visit): void {
  const inside = overlap(plotOf(grid), box)
  if (!inside) return
  const { from, to } = inside
  for (let y = from[1]; y <= to[1]; y++) {
    for (let z = from[2]; z <= to[2]; z++) {
      let index = indexOf(grid, from[0], y, z)
      for (let x = from[0]; x <= to[0]; x++) visit(index++, x, y, z)
    }
  }
}

export function forEachBlock(grid: Grid, visit: Visit): void {
  forEachCell(grid, plotOf(grid), (index, x, y, z) => {
    if (grid.cells[index] !== AIR) visit(index, x, y, z)
  })
}

export function assertFits(box: Box): void {
  const { side, cells } = LIMITS
  if (Math.max(...sizeOf(box)) <= side && volumeOf(box) <= cells) return
  const size = sizeOf(box).join('×')
  throw new BuildError(
    'plot',
    `the plot would grow to ${size}, but it can have ${side} blocks a side and ${cells} cells. ` +
      'Build smaller, or nearer to what is there.',
    { size, side, cells },
  )
}

/** A copy on another plot, which adds air or cuts blocks off. */
export function reframed(build: Build, plot: Box): Build {
  const copy: Build = {
    origin: plot.from,
    size: sizeOf(plot),
    palette: [...build.palette],
    parts: [...build.parts],
    cells: new Uint16Array(volumeOf(plot)),
    owners: new Uint16Array(volumeOf(plot)),
    ...notesOf(build),
  }
  forEachCell(build, plot, (index, x, y, z) => {
    if (build.cells[index] === AIR) return
    const target = indexOf(copy, x, y, z)
    copy.cells[target] = build.cells[index]!
    copy.owners[target] = build.owners[index]!
  })
  return copy
}

/** Numbers the names in the order of their first use, and gives those that are used. */
function renumber(indices: Uint16Array, names: string[]): string[] {
  const used = names.slice(0, 1)
  const numbers = new Uint16Array(names.length)
  for (let at = 0; at < indices.length; at++) {
    const old = indices[at]!
    if (old !== 0) indices[at] = numbers[old] ||= used.push(names[old]!) - 1
  }
  return used
}

/** The one form in which these blocks are stored: no air around them, and no unused names. */
export function trimmed(build: Build): Build {
  const blocks = new Tally()
  forEachBlock(build, (_index, x, y, z) => blocks.add(x, y, z))
  if (blocks.count === 0) return emptyBuild(build)

  const copy = reframed(build, blocks.box)
  copy.palette = renumber(copy.cells, copy.palette)
  copy.parts = renumber(copy.owners, copy.parts)
  return copy
}
