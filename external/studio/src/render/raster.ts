import type { Point } from '../blocks/grid'
import { add, type Camera, dot, project, projectStep, reach } from './camera'
import { type Face, facesOf, OVERLAP, type Surface } from './face'
import { CHUNK, type Scene } from './scene'

/** What one camera has seen so far: the depth of each of its samples. */
export interface View {
  camera: Camera
  depths: Float32Array
}

/** Colours the samples of the faces that `draw` finds visible. */
export interface Painter {
  /** Comes before the first sample of each face. `block` is the block's smallest corner. */
  begin(face: Surface, block: Point): void
  /**
   * `u` and `v` run from 0 to 1 across the face, and `texel` is an offset into its texture. Returns
   * whether the sample now hides all that is behind it.
   */
  paint(sample: number, u: number, v: number, texel: number, depth: number): boolean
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
  const shifts = Float64Array.from(steps.flatMap((step) => projectStep(camera, step)))
  const faces = models.map((model) =>
    model.clear === clear ? facesOf(model, camera, strides) : [],
  )
  const place = new Float64Array(3)
  let cell = 0
  const begin = (face: Face) => painter?.begin(face, pointOf(cell, strides))

  for (const corner of chunks.map((chunk) => chunk.corner).sort(nearestFirst)) {
    if (isHidden(corner, view)) continue
    const start = dot(corner, strides) | 0
    const origin = Float64Array.from(project(camera, corner))
    for (let step = 0; step < offsets.length; step++) {
      cell = start + offsets[step]!
      const entry = cells[cell]!
      if (!entry) continue
      for (let axis = 0; axis < 3; axis++) place[axis] = origin[axis]! + shifts[step * 3 + axis]!
      for (const face of faces[entry]!) {
        const other = models[face.neighbour && cells[cell + face.neighbour]!]!
        if (other.solid || (clear && other.id === face.model.id)) continue
        fill(view, face, place, begin, painter)
      }
    }
  }
}

export function pointOf(cell: number, [, layer, row]: Point): Point {
  return [cell % row, Math.floor(cell / layer), Math.floor((cell % layer) / row)]
}

export function chunkSteps(): Point[] {
  return Array.from({ length: CHUNK ** 3 }, (_, at) => [
    at % CHUNK,
    Math.floor(at / CHUNK) % CHUNK,
    Math.floor(at / CHUNK ** 2),
  ])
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

/** `place` is where the camera sees the corner of the face's block. */
function fill(
  view: View,
  face: Face,
  place: Float64Array,
  begin: (face: Face) => void,
  painter?: Painter,
): void {
  const { width, height } = view.camera
  // Whole coordinates are the centres of samples.
  const x = place[0]! - 0.5
  const y = place[1]! - 0.5
  const left = Math.max(0, Math.ceil(x + face.left)) | 0
  const right = Math.min(width - 1, Math.floor(x + face.right)) | 0
  const top = Math.max(0, Math.ceil(y + face.top)) | 0
  const bottom = Math.min(height - 1, Math.floor(y + face.bottom)) | 0

  const { depths } = view
  const { texture, uPerX, vPerX, depthPerU, depthPerV } = face
  const { pixelX, pixelY, pixelsPerU, pixelsPerV } = face.quad
  const cornerDepth = place[2]! + face.depth
  const across = left - x - face.x
  let begun = false
  for (let row = top; row <= bottom; row++) {
    const down = row - y - face.y
    let u = across * uPerX + down * face.uPerY
    let v = across * vPerX + down * face.vPerY
    const last = (row * width + right) | 0
    for (let sample = last - right + left; sample <= last; sample++, u += uPerX, v += vPerX) {
      if (u < -OVERLAP || u > 1 + OVERLAP || v < -OVERLAP || v > 1 + OVERLAP) continue
      const depth = cornerDepth + u * depthPerU + v * depthPerV
      if (depth >= depths[sample]!) continue
      const texel = ((pixelY + v * pixelsPerV) & 15) * 64 + ((pixelX + u * pixelsPerU) & 15) * 4
      if (!texture[texel + 3]) continue
      if (!begun) begin(face)
      begun = true
      if (!painter || painter.paint(sample, u, v, texel, depth)) depths[sample] = depth
    }
  }
}
