import type { Point } from '../builds/grid'
import { add, type Camera, dot, project, projectStep, reach } from './camera'
import type { Model, Quad } from './model'
import { CHUNK, type Scene } from './scene'
import { type Texture, textureOf } from './textures'

/** Neighbouring faces overlap by this much, so that rounding leaves no cracks between them. */
const OVERLAP = 1e-6

/** What one camera has seen so far: the depth of each of its samples. */
export interface View {
  camera: Camera
  depths: Float32Array
}

/** Colours the samples of the faces that `draw` finds visible. */
export interface Painter {
  /** Comes before the first sample of each face. `block` is the block's smallest corner. */
  begin(face: Face, model: Model, block: Point): void
  /**
   * `u` and `v` run from 0 to 1 across the face, and `texel` is an offset into its texture. Returns
   * whether the sample now hides all that is behind it.
   */
  paint(sample: number, u: number, v: number, texel: number, depth: number): boolean
}

/** A quad as one camera sees it, relative to its block. */
export interface Face {
  quad: Quad
  texture: Texture
  corner: Point
  alongU: Point
  alongV: Point
  /** The offset of the cell that may hide it, or 0. */
  neighbour: number
}

export function emptyView(camera: Camera): View {
  return { camera, depths: new Float32Array(camera.width * camera.height).fill(Infinity) }
}

/** Draws the clear blocks or the others, nearest first, so that little is painted twice. */
export function draw(scene: Scene, view: View, clear: boolean, painter?: Painter): void {
  const { cells, models, strides } = scene
  const { camera } = view
  const nearestFirst = (one: Point, other: Point) =>
    dot(one, camera.forward) - dot(other, camera.forward)
  const chunks = scene.chunks.filter((chunk) => chunk.hasClear || !clear)
  const steps = chunkSteps().sort(nearestFirst)
  const offsets = Int32Array.from(steps, (step) => dot(step, strides))
  const facesOf = models.map((model) =>
    model.clear === clear ? facing(model, camera, strides) : [],
  )

  for (const corner of chunks.map((chunk) => chunk.corner).sort(nearestFirst)) {
    if (isHidden(corner, view)) continue
    const start = dot(corner, strides)
    for (let step = 0; step < offsets.length; step++) {
      const cell = start + offsets[step]!
      const entry = cells[cell]!
      if (!entry) continue
      const model = models[entry]!
      for (const face of facesOf[entry]!) {
        const other = models[face.neighbour && cells[cell + face.neighbour]!]!
        if (other.solid || (clear && other.id === model.id)) continue
        fill(view, face, model, add(corner, steps[step]!), painter)
      }
    }
  }
}

function chunkSteps(): Point[] {
  return Array.from({ length: CHUNK ** 3 }, (_, at) => [
    at % CHUNK,
    Math.floor(at / CHUNK) % CHUNK,
    Math.floor(at / CHUNK ** 2),
  ])
}

/** The faces of a model that are turned towards the camera. */
function facing(model: Model, camera: Camera, strides: Point): Face[] {
  const blur = [1, 2, 4, 8].find((pixels) => camera.scale * pixels >= 14) ?? 16
  return model.quads
    .filter((quad) => dot(quad.normal, camera.forward) < -OVERLAP)
    .map((quad) => ({
      quad,
      texture: textureOf(quad.paint, blur, quad.turned),
      corner: add(projectStep(camera, quad.corner), [camera.x, camera.y, 0]),
      alongU: projectStep(camera, quad.u),
      alongV: projectStep(camera, quad.v),
      neighbour: quad.outer ? dot(quad.normal, strides) : 0,
    }))
}

/** Whether all of a chunk is behind what is drawn. This keeps a plot full of noise affordable. */
function isHidden(corner: Point, { camera, depths }: View): boolean {
  const [x, y, depth] = project(camera, add(corner, [1, 1, 1], CHUNK / 2))
  const nearest = depth - CHUNK * reach(camera.forward)
  const across = CHUNK * reach(camera.right) * camera.scale
  const down = CHUNK * reach(camera.down) * camera.scale
  const left = Math.max(0, Math.floor(x - across))
  const right = Math.min(camera.width, x + across)
  const bottom = Math.min(camera.height, y + down)
  for (let row = Math.max(0, Math.floor(y - down)); row < bottom; row++) {
    for (let column = left; column < right; column++) {
      if (depths[row * camera.width + column]! > nearest) return false
    }
  }
  return true
}

function fill(view: View, face: Face, model: Model, block: Point, painter?: Painter): void {
  const { camera, depths } = view
  const { alongU, alongV, texture } = face
  const { pixels } = face.quad
  // Whole coordinates are the centres of samples.
  const x = face.corner[0] + dot(block, camera.right) * camera.scale - 0.5
  const y = face.corner[1] + dot(block, camera.down) * camera.scale - 0.5
  const cornerDepth = face.corner[2] + dot(block, camera.forward)

  const left = Math.max(0, Math.ceil(x + lowest(alongU[0], alongV[0])))
  const right = Math.min(camera.width - 1, Math.floor(x + highest(alongU[0], alongV[0])))
  const top = Math.max(0, Math.ceil(y + lowest(alongU[1], alongV[1])))
  const bottom = Math.min(camera.height - 1, Math.floor(y + highest(alongU[1], alongV[1])))
  const area = alongU[0] * alongV[1] - alongU[1] * alongV[0]
  if (Math.abs(area) < OVERLAP) return
  const uStep = alongV[1] / area
  const vStep = -alongU[1] / area

  let begun = false
  for (let row = top; row <= bottom; row++) {
    let u = ((left - x) * alongV[1] - (row - y) * alongV[0]) / area
    let v = ((row - y) * alongU[0] - (left - x) * alongU[1]) / area
    const last = row * camera.width + right
    for (let sample = row * camera.width + left; sample <= last; sample++, u += uStep, v += vStep) {
      if (u < -OVERLAP || u > 1 + OVERLAP || v < -OVERLAP || v > 1 + OVERLAP) continue
      const depth = cornerDepth + u * alongU[2] + v * alongV[2]
      if (depth >= depths[sample]!) continue
      const texel = ((pixels[1] + v * pixels[3]) & 15) * 64 + ((pixels[0] + u * pixels[2]) & 15) * 4
      if (!texture[texel + 3]) continue
      if (!begun) painter?.begin(face, model, block)
      begun = true
      if (!painter || painter.paint(sample, u, v, texel, depth)) depths[sample] = depth
    }
  }
}

function lowest(one: number, other: number): number {
  return Math.min(0, one) + Math.min(0, other) - OVERLAP
}

function highest(one: number, other: number): number {
  return Math.max(0, one) + Math.max(0, other) + OVERLAP
}
