import type { Box, Grid, Point } from '../blocks/grid'
import { around, boxAt, volumeOf } from './boxes'
import { BuildError } from './errors'
import { LIMITS } from './limits'
import { checkPath, onlyPart } from './parts'
import { AIR, assertFits, boundsOf, type Build, forEachBlock, forEachCell, type Mark } from './plot'
import type { MarkView } from './types'

export interface MarkRequest extends Pick<Mark, 'by' | 'note' | 'only'> {
  /** A part's path, or a box. */
  target: string | Box
}

function isSolid(grid: Grid, box: Box): boolean {
  let blocks = 0
  forEachCell(grid, box, (index) => (blocks += Number(grid.cells[index] !== AIR)))
  return blocks === volumeOf(box)
}

/** Grows from a block to the east, then south, then up, as far as there are only blocks. */
function solidBoxFrom(grid: Grid, corner: Point): Box {
  const box = boxAt(corner, [1, 1, 1])
  for (const axis of [0, 2, 1] as const) {
    const beyond = (point: Point): Point => point.with(axis, box.to[axis] + 1) as Point
    while (isSolid(grid, { from: beyond(box.from), to: beyond(box.to) })) box.to[axis]++
  }
  return box
}

/** Boxes that hold each of the part's blocks once, and nothing else. */
function coverPart(build: Build, path: string): Box[] {
  const uncovered = onlyPart(build, path)
  const boxes: Box[] = []
  forEachBlock(uncovered, (_index, ...corner) => {
    const box = solidBoxFrom(uncovered, corner)
    forEachCell(uncovered, box, (index) => (uncovered.cells[index] = AIR))
    if (boxes.push(box) > LIMITS.boxesInMark) {
      throw new BuildError('scattered', 'the part is too scattered to mark')
    }
  })
  return boxes
}

/** Marking the same part or box again changes that mark. */
export function withMark(build: Build, { target, by, note, only }: MarkRequest): [Build, Mark] {
  const { marks: max, noteChars } = LIMITS
  if (note && note.length > noteChars) {
    throw new BuildError('note', 'the note is too long', { noteChars })
  }
  // Nothing could be built in a box further out, and pictures would shrink to show it.
  if (typeof target !== 'string') assertFits(around(boundsOf(build), target))
  const part = typeof target === 'string' ? checkPath(target) : undefined
  const boxes = typeof target === 'string' ? coverPart(build, target) : [target]

  const keyOf = (mark: Pick<Mark, 'part' | 'boxes'>) => JSON.stringify(mark.part ?? mark.boxes)
  const same = build.marks.find((mark) => keyOf(mark) === keyOf({ part, boxes }))
  const others = build.marks.filter((mark) => mark !== same)
  if (others.length >= max) throw new BuildError('many-marks', 'too many marks', { max })

  const id = same?.id ?? Math.max(0, ...others.map((mark) => mark.id)) + 1
  const mark = { id, by, note, part, only, boxes }
  return [{ ...build, marks: [...others, mark].sort((a, b) => a.id - b.id) }, mark]
}

export function findMark({ marks }: Build, id: number): Mark {
  const mark = marks.find((mark) => mark.id === id)
  if (mark) return mark
  throw new BuildError('no-mark', `there is no mark ${id}. Read the marks with getState.`, { id })
}

/** Without an id, all of them go. */
export function withoutMark(build: Build, id: number | undefined): Build {
  const gone = id === undefined ? build.marks : [findMark(build, id)]
  return { ...build, marks: build.marks.filter((mark) => !gone.includes(mark)) }
}

/** Where the agent may build, if a member has restricted it. */
export function restrictionOf({ marks }: Build): Box[] | undefined {
  const boxes = marks.filter(({ only }) => only).flatMap((mark) => mark.boxes)
  return boxes.length > 0 ? boxes : undefined
}

export function viewMark({ boxes, ...mark }: Mark, count: number, offset = 0): MarkView {
  const more = boxes.length - offset - count
  return {
    ...mark,
    cells: boxes.reduce((sum, box) => sum + volumeOf(box), 0),
    bounds: boxes.reduce(around),
    boxes: boxes.slice(offset, offset + count),
    moreBoxes: more > 0 ? more : undefined,
  }
}
