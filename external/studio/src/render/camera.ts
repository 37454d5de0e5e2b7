import type { Point } from '../blocks/grid'

/** A parallel projection onto `width` × `height` samples. */
export interface Camera {
  right: Point
  down: Point
  /** Where it looks. Depth is measured along it, in blocks. */
  forward: Point
  /** Samples to a block. */
  scale: number
  /** The sample that the point 0, 0, 0 lands on. */
  x: number
  y: number
  width: number
  height: number
}

/** In degrees: `turn` goes from the south towards the east, `rise` up from the horizon. */
export interface Stand {
  turn: number
  rise: number
}

/** Chooses the size of a picture and its scale, given how many blocks it has to span. */
type Framing = (across: number, down: number) => Pick<Camera, 'width' | 'height' | 'scale'>

export function dot(one: Point, other: Point): number {
  return one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

export function add(point: Point, step: Point, times = 1): Point {
  return [point[0] + times * step[0], point[1] + times * step[1], point[2] + times * step[2]]
}

/** Half of what a block covers along this direction. */
export function reach([x, y, z]: Point): number {
  return (Math.abs(x) + Math.abs(y) + Math.abs(z)) / 2
}

export function axesOf({ turn, rise }: Stand): Pick<Camera, 'right' | 'down' | 'forward'> {
  const [sinTurn, cosTurn] = sinCos(turn)
  const [sinRise, cosRise] = sinCos(rise)
  return {
    right: [cosTurn, 0, -sinTurn],
    down: [sinTurn * sinRise, -cosRise, cosTurn * sinRise],
    forward: [-sinTurn * cosRise, -sinRise, -cosTurn * cosRise],
  }
}

/** A camera that has the blocks with these centres in the middle of its picture. */
export function aim(stand: Stand, centres: Point[], frame: Framing): Camera {
  const { right, down, forward } = axesOf(stand)
  const across = span(centres, right)
  const along = span(centres, down)
  const { width, height, scale } = frame(across.length, along.length)
  const x = width / 2 - across.middle * scale
  const y = height / 2 - along.middle * scale
  return { right, down, forward, scale, x, y, width, height }
}

/** How far a step in the world goes in the picture: right, down and deeper. */
export function projectStep({ right, down, forward, scale }: Camera, step: Point): Point {
  return [dot(step, right) * scale, dot(step, down) * scale, dot(step, forward)]
}

export function project(camera: Camera, point: Point): Point {
  return add(projectStep(camera, point), [camera.x, camera.y, 0])
}

function sinCos(degrees: number): [number, number] {
  const radians = (degrees * Math.PI) / 180
  return [Math.sin(radians), Math.cos(radians)]
}

export function span(centres: Point[], direction: Point) {
  let low = Infinity
  let high = -Infinity
  for (const centre of centres) {
    const at = dot(centre, direction)
    low = Math.min(low, at)
    high = Math.max(high, at)
  }
  return { middle: (low + high) / 2, length: high - low + 2 * reach(direction) }
}
