import type { Point } from '../blocks/grid'
import { type Camera, dot, projectStep } from './camera'
import type { Model, Quad } from './model'
import { type Texture, textureOf } from './textures'

/** Neighbouring faces overlap by this much, so that rounding leaves no cracks between them. */
export const OVERLAP = 1e-6

/** A block that is fewer samples wide than this would shimmer, so its texture is blurred. */
const SHARP_SAMPLES = 14

/** What a painter needs of a face. */
export interface Surface {
  quad: Quad
  model: Model
  texture: Texture
}

/** How many pixels of a texture to average, for a block that is `scale` samples wide. */
export function blurAt(scale: number): number {
  return [1, 2, 4, 8].find((pixels) => scale * pixels >= SHARP_SAMPLES) ?? 16
}

/**
 * A quad as one camera sees it. Under a parallel projection that is the same for every block, so it
 * is worked out once. Places are in samples, measured from the block's own corner.
 */
export interface Face extends Surface {
  /** The offset of the cell that may hide it, or 0. */
  neighbour: number
  x: number
  y: number
  depth: number
  left: number
  right: number
  top: number
  bottom: number
  uPerX: number
  uPerY: number
  vPerX: number
  vPerY: number
  depthPerU: number
  depthPerV: number
}

/** The faces of a model that are turned towards the camera. */
export function facesOf(model: Model, camera: Camera, strides: Point): Face[] {
  const blur = blurAt(camera.scale)
  return model.quads.flatMap((quad) => {
    if (dot(quad.normal, camera.forward) > -OVERLAP) return []
    const [x, y, depth] = projectStep(camera, quad.corner)
    const [uX, uY, depthPerU] = projectStep(camera, quad.u)
    const [vX, vY, depthPerV] = projectStep(camera, quad.v)
    const area = uX * vY - uY * vX
    if (Math.abs(area) < OVERLAP) return []
    return {
      quad,
      model,
      texture: textureOf(quad.paint, blur, quad.turned),
      neighbour: quad.outer ? dot(quad.normal, strides) | 0 : 0,
      x,
      y,
      depth,
      left: x + Math.min(0, uX) + Math.min(0, vX) - OVERLAP,
      right: x + Math.max(0, uX) + Math.max(0, vX) + OVERLAP,
      top: y + Math.min(0, uY) + Math.min(0, vY) - OVERLAP,
      bottom: y + Math.max(0, uY) + Math.max(0, vY) + OVERLAP,
      uPerX: vY / area,
      uPerY: -vX / area,
      vPerX: -uY / area,
      vPerY: uX / area,
      depthPerU,
      depthPerV,
    }
  })
}
