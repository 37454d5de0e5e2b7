import type { Point } from '../blocks/grid'
import { add, type Camera, dot, reach } from './camera'
import { blurAt, OVERLAP } from './face'
import type { Model, Quad } from './model'
import { chunkSteps, type Painter, pointOf } from './raster'
import { CHUNK, type Scene } from './scene'
import { textureOf } from './textures'

/** Nothing nearer to the eye than this is drawn. */
const NEAR = 0.05

/** A perspective projection onto `width` × `height` samples. */
export interface Eye extends Pick<Camera, 'right' | 'down' | 'forward' | 'width' | 'height'> {
  at: Point
  /** Samples to a block that is one block away. */
  focus: number
}

/** A quad in the eye's own axes: right, down and deeper. It is the same for every block. */
interface Turned {
  quad: Quad
  model: Model
  corner: Point
  u: Point
  v: Point
  normal: Point
  neighbour: number
}

const cross = (a: Point, b: Point): Point => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
]

/** Like `draw`, for an eye that may stand among the blocks. */
export function drawFrom(
  scene: Scene,
  eye: Eye,
  depths: Float32Array,
  clear: boolean,
  painter: Painter,
): void {
  const { cells, models, strides } = scene
  const turn = (step: Point): Point => [
    dot(step, eye.right),
    dot(step, eye.down),
    dot(step, eye.forward),
  ]
  const faces = models.map((model) =>
    (model.clear === clear ? model.quads : []).map((quad): Turned => ({
      quad,
      model,
      corner: turn(quad.corner),
      u: turn(quad.u),
      v: turn(quad.v),
      // A plant's sheets have no back.
      normal: dot(quad.normal, quad.v) ? [0, 0, 0] : turn(quad.normal),
      neighbour: quad.outer ? dot(quad.normal, strides) | 0 : 0,
    })),
  )
  const steps = chunkSteps().sort((one, other) => dot(one, eye.forward) - dot(other, eye.forward))
  const offsets = Int32Array.from(steps, (step) => dot(step, strides))
  const shifts = steps.map(turn)
  const chunks = scene.chunks
    .filter((chunk) => chunk.hasClear || !clear)
    .map(({ corner }) => ({
      corner,
      centre: turn(add(add(corner, eye.at, -1), [1, 1, 1], CHUNK / 2)),
    }))
    .sort((one, other) => dot(one.centre, one.centre) - dot(other.centre, other.centre))

  let cell = 0
  const begin = ({ quad, model }: Turned, depth: number) => {
    const texture = textureOf(quad.paint, blurAt(eye.focus / depth), quad.turned)
    painter.begin({ quad, model, texture }, pointOf(cell, strides))
    return texture
  }
  for (const { corner, centre } of chunks) {
    if (isHidden(centre, eye, depths)) continue
    const start = dot(corner, strides) | 0
    const origin = turn(add(corner, eye.at, -1))
    for (let step = 0; step < offsets.length; step++) {
      cell = start + offsets[step]!
      for (const face of faces[cells[cell]!]!) {
        const other = models[face.neighbour && cells[cell + face.neighbour]!]!
        if (other.solid || (clear && other.id === face.model.id)) continue
        const place = add(add(origin, shifts[step]!), face.corner)
        if (dot(place, face.normal) <= 0) fill(eye, depths, face, place, begin, painter)
      }
    }
  }
}

/** Whether a chunk is out of the picture, or behind what is drawn. */
function isHidden([x, y, depth]: Point, eye: Eye, depths: Float32Array): boolean {
  const { width, height, focus } = eye
  const farthest = depth + CHUNK * reach(eye.forward)
  if (farthest < NEAR) return true
  const nearest = Math.max(NEAR, depth - CHUNK * reach(eye.forward))
  const edge = (at: number, half: number, size: number) => {
    const sample = size / 2 + (focus * (at + half)) / ((at + half) * half > 0 ? nearest : farthest)
    return Math.min(size, Math.max(0, Math.round(sample))) | 0
  }
  const [across, down] = [CHUNK * reach(eye.right), CHUNK * reach(eye.down)]
  const [left, right] = [edge(x, -across, width), edge(x, across, width)]
  const bottom = edge(y, down, height)
  for (let row = edge(y, -down, height); row < bottom; row++) {
    const end = (row * width + right) | 0
    for (let sample = end - right + left; sample < end; sample++) {
      if (depths[sample]! > nearest) return false
    }
  }
  return true
}

/** The samples that a face can cover, once it is cut off at the near plane. */
function boundsOf({ width, height, focus }: Eye, place: Point, { u, v }: Turned) {
  let [left, right, top, bottom] = [Infinity, -Infinity, Infinity, -Infinity]
  let from = place
  for (let side = 0; side < 4; side++) {
    const to = add(from, side & 1 ? v : u, side < 2 ? 1 : -1)
    const crosses = from[2] < NEAR !== to[2] < NEAR
    for (let end = to[2] < NEAR ? 1 : 0; end < (crosses ? 2 : 1); end++) {
      const point = end ? add(to, add(from, to, -1), (NEAR - to[2]) / (from[2] - to[2])) : to
      const x = (width - 1) / 2 + (focus * point[0]) / point[2]
      const y = (height - 1) / 2 + (focus * point[1]) / point[2]
      left = Math.min(left, x)
      right = Math.max(right, x)
      top = Math.min(top, y)
      bottom = Math.max(bottom, y)
    }
    from = to
  }
  return {
    left: Math.max(0, Math.ceil(left - OVERLAP)),
    right: Math.min(width - 1, Math.floor(right + OVERLAP)),
    top: Math.max(0, Math.ceil(top - OVERLAP)),
    bottom: Math.min(height - 1, Math.floor(bottom + OVERLAP)),
  }
}

/** Finds where each sample's line of sight meets the face, whose corner is at `place`. */
function fill(
  eye: Eye,
  depths: Float32Array,
  face: Turned,
  place: Point,
  begin: (face: Turned, depth: number) => Uint8ClampedArray,
  painter: Painter,
): void {
  const { left, right, top, bottom } = boundsOf(eye, place, face)
  if (left > right || top > bottom) return
  const { width, height, focus } = eye
  const { pixelX, pixelY, pixelsPerU, pixelsPerV } = face.quad
  const plane = cross(face.u, face.v)
  const toU = cross(face.v, place)
  const toV = cross(place, face.u)
  const distance = dot(place, plane)
  let texture: Uint8ClampedArray | undefined
  for (let row = top | 0; row <= bottom; row++) {
    const y = (row - (height - 1) / 2) / focus
    const rowPlane = y * plane[1] + plane[2]
    const rowU = y * toU[1] + toU[2]
    const rowV = y * toV[1] + toV[2]
    let x = (left - (width - 1) / 2) / focus
    const last = (row * width + right) | 0
    for (let sample = (row * width + left) | 0; sample <= last; sample++, x += 1 / focus) {
      const scale = 1 / (x * plane[0] + rowPlane)
      const depth = distance * scale
      if (!(depth >= NEAR && depth < depths[sample]!)) continue
      const u = (x * toU[0] + rowU) * scale
      const v = (x * toV[0] + rowV) * scale
      if (u < -OVERLAP || u > 1 + OVERLAP || v < -OVERLAP || v > 1 + OVERLAP) continue
      texture ??= begin(face, depth)
      const texel = ((pixelY + v * pixelsPerV) & 15) * 64 + ((pixelX + u * pixelsPerU) & 15) * 4
      if (texture[texel + 3] && painter.paint(sample, u, v, texel, depth)) depths[sample] = depth
    }
  }
}
