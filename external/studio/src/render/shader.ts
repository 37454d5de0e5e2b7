import type { Rgb } from '../blocks/block'
import type { Point } from '../builds/grid'
import { add, dot, project, projectStep } from './camera'
import { mix, openness, spreadLamps, sunlight } from './light'
import type { Model } from './model'
import { noise } from './patterns'
import type { Face, Painter, View } from './raster'
import type { Scene } from './scene'

const SKYLIGHT: Rgb = [0.66, 0.71, 0.83]
const SUNLIGHT: Rgb = [0.6, 0.49, 0.27]
const LAMPLIGHT: Rgb = [0.85, 0.52, 0.12]
const GLOW = 1.25
/** In samples of the sun's view. Without this gap a face would cast shadows on itself. */
const SHADOW_GAP = 1.5
/** How much more opaque water gets for each block that one looks through. */
const WATER_MURK = 0.06
const NEARLY_OPAQUE = 250

/** The samples of a picture, as red, green, blue and alpha. */
export interface Layers {
  /** Its alpha is 255 where something glows, and else 0. */
  opaque: Uint8ClampedArray
  /** Glass and water, premultiplied, to be laid over `opaque`. */
  clear: Uint8ClampedArray
}

/** Lights each sample by the sky, the sun and the lamps. */
export class Shader implements Painter {
  readonly layers: Layers
  private readonly lampAt: (point: Point) => number
  private readonly opennessAt: (point: Point, normal: Point) => number

  // What holds for the whole of the current face.
  private face!: Face
  private model!: Model
  private skyShare = 0
  private sunShare = 0
  private tint = 0
  private readonly open = new Float64Array(4)
  private readonly lamp = new Float64Array(4)
  private sunCorner!: Point
  private sunU!: Point
  private sunV!: Point

  constructor(
    scene: Scene,
    private readonly view: View,
    private readonly sun: View,
  ) {
    const bytes = view.depths.length * 4
    this.layers = { opaque: new Uint8ClampedArray(bytes), clear: new Uint8ClampedArray(bytes) }
    this.lampAt = spreadLamps(scene)
    this.opennessAt = openness(scene)
  }

  begin(face: Face, model: Model, block: Point): void {
    const { u, v, normal } = face.quad
    const { camera } = this.sun
    const corner = add(block, face.quad.corner)
    this.face = face
    this.model = model
    // Walls that face different ways differ a little even in shadow, which keeps edges readable.
    this.skyShare = normal[1] ? 1 : 0.92 - 0.07 * dot(normal, this.view.camera.right)
    this.sunShare = Math.max(0, -dot(normal, camera.forward))
    this.tint = model.clear ? 1 : 0.975 + 0.05 * noise(block[0], block[2], block[1])
    this.sunCorner = project(camera, add(corner, normal, SHADOW_GAP / camera.scale))
    this.sunU = projectStep(camera, u)
    this.sunV = projectStep(camera, v)
    for (let index = 0; index < 4; index++) {
      const point = add(add(corner, u, index & 1), v, index >> 1)
      this.open[index] = this.opennessAt(point, normal)
      this.lamp[index] = this.lampAt(add(point, normal, 0.5))
    }
  }

  paint(sample: number, u: number, v: number, texel: number, depth: number): boolean {
    const { texture, quad } = this.face
    const open = between(this.open, u, v)
    const sky = this.skyShare * open * this.tint
    const sun = this.sunShare && this.sunShare * this.sunAt(u, v) * mix(open, 1, 0.5) * this.tint
    const lamp = between(this.lamp, u, v) * (1 - sun)

    const { clear, opaque } = this.layers
    const at = sample * 4
    const share = this.model.clear ? this.coverage(sample, texture[texel + 3]! / 255, depth) : 1
    for (let channel = 0; channel < 3; channel++) {
      const light = sky * SKYLIGHT[channel]! + sun * SUNLIGHT[channel]! + lamp * LAMPLIGHT[channel]!
      const color = texture[texel + channel]! * (quad.glows ? GLOW : light)
      if (this.model.clear) clear[at + channel]! += color * share
      else opaque[at + channel] = color
    }

    if (this.model.clear) return (clear[at + 3]! += 255 * share) >= NEARLY_OPAQUE
    opaque[at + 3] = quad.glows ? 255 : 0
    return true
  }

  private sunAt(u: number, v: number): number {
    const { sunCorner, sunU, sunV } = this
    return sunlight(
      this.sun,
      sunCorner[0] + u * sunU[0] + v * sunV[0],
      sunCorner[1] + u * sunU[1] + v * sunV[1],
      sunCorner[2] + u * sunU[2] + v * sunV[2],
    )
  }

  /** How much of a sample a clear face takes, of what the clear faces before it have left. */
  private coverage(sample: number, alpha: number, depth: number): number {
    const murk = this.model.liquid ? WATER_MURK * (this.view.depths[sample]! - depth) : 0
    return Math.min(0.92, alpha + murk) * (1 - this.layers.clear[sample * 4 + 3]! / 255)
  }
}

function between(corners: Float64Array, u: number, v: number): number {
  return mix(mix(corners[0]!, corners[1]!, u), mix(corners[2]!, corners[3]!, u), v)
}
