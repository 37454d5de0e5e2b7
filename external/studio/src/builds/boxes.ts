import type { Box, Point } from '../blocks/grid'

const pairwise = (a: Point, b: Point, join: (a: number, b: number) => number): Point => [
  join(a[0], b[0]),
  join(a[1], b[1]),
  join(a[2], b[2]),
]

/** The box between any two opposite corners. */
export function between(a: Point, b: Point): Box {
  return { from: pairwise(a, b, Math.min), to: pairwise(a, b, Math.max) }
}

export function boxAt(origin: Point, size: Point): Box {
  return { from: origin, to: pairwise(origin, size, (start, length) => start + length - 1) }
}

export function sizeOf({ from, to }: Box): Point {
  return pairwise(from, to, (start, end) => Math.max(0, end - start + 1))
}

export function volumeOf(box: Box): number {
  const [width, height, length] = sizeOf(box)
  return width * height * length
}

/** The smallest box that holds both. */
export function around(a: Box | null, b: Box): Box {
  return a ? { from: pairwise(a.from, b.from, Math.min), to: pairwise(a.to, b.to, Math.max) } : b
}

export function holds({ from, to }: Box, [x, y, z]: Point): boolean {
  return x >= from[0] && x <= to[0] && y >= from[1] && y <= to[1] && z >= from[2] && z <= to[2]
}

export function overlap(a: Box, b: Box): Box | null {
  const box = { from: pairwise(a.from, b.from, Math.max), to: pairwise(a.to, b.to, Math.min) }
  return volumeOf(box) > 0 ? box : null
}

export function facesOf(box: Box): Box[] {
  return [0, 1, 2].flatMap((axis) =>
    [box.from[axis]!, box.to[axis]!].map((level) => ({
      from: box.from.with(axis, level) as Point,
      to: box.to.with(axis, level) as Point,
    })),
  )
}

/** Counts cells, and keeps the box around them. */
export class Tally {
  count = 0
  readonly box: Box = {
    from: [Infinity, Infinity, Infinity],
    to: [-Infinity, -Infinity, -Infinity],
  }

  add(x: number, y: number, z: number): void {
    const { from, to } = this.box
    this.count++
    if (x < from[0]) from[0] = x
    if (y < from[1]) from[1] = y
    if (z < from[2]) from[2] = z
    if (x > to[0]) to[0] = x
    if (y > to[1]) to[1] = y
    if (z > to[2]) to[2] = z
  }
}

/** As the commands take it, so that people can copy it. */
export const formatBox = ({ from, to }: Box): string => [...from, ...to].join(' ')
