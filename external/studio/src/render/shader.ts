import type { Rgb } from '../blocks/block'
import type { Point } from '../blocks/grid'
import { noise } from '../blocks/patterns'
import { add, dot, project, projectStep } from './camera'
import type { Surface } from './face'
import { HAZE, type Lighting, mix, sunlight } from './light'
import type { Painter } from './raster'

const SKYLIGHT: Rgb = [0.66, 0.7, 0.8]
const SUNLIGHT: Rgb = [0.53, 0.44, 0.26]
const LAMPLIGHT: Rgb = [0.75, 0.44, 0.08]
/** In samples of the sun's view. Without this gap a face would cast shadows on itself. */
const SHADOW_GAP = 1.5
/** How much more opaque water gets for each block that one looks through. */
const WATER_MURK = 0.06
const NEARLY_OPAQUE = 250

/** The samples of a picture, as premultiplied red, green, blue and alpha. */
export interface Layers {
  opaque: Uint8ClampedArray
  /** Glass and water, to be laid over `opaque`. */
  clear: Uint8ClampedArray
  /** The samples that show a lamp. */
  glowing: number[]
}

/** It begins at the depth `from`, and `across` blocks further it is this `share` of a colour. */
export interface Haze {
  from: number
  across: number
  share: number
}

/** Lights each sample by the sky, the sun and the lamps. */
export class Shader implements Painter {
  readonly layers: Layers

  // What holds for the whole of the current face.
  private face!: Surface
  private skyShare = 0
  private sunShare = 0
  private tint = 0
  private readonly open = new Float64Array(4)
  private readonly lamp = new Float64Array(4)
  private readonly sunCorner = new Float64Array(3)
  private readonly sunU = new Float64Array(3)
  private readonly sunV = new Float64Array(3)

  /** Light changes slowly, so the two samples in a row of a pixel share theirs. */
  private readonly light = new Float64Array(3)
  private litPair = -1

  constructor(
    private readonly depths: Float32Array,
    private readonly lighting: Lighting,
    private readonly haze: Haze,
  ) {
    const bytes = depths.length * 4
    this.layers = {
      opaque: new Uint8ClampedArray(bytes),
      clear: new Uint8ClampedArray(bytes),
      glowing: [],
    }
  }

  begin(face: Surface, block: Point): void {
    const { u, v, normal } = face.quad
    const { camera } = this.lighting.sun
    const corner = add(block, face.quad.corner)
    this.face = face
    this.litPair = -1
    // Walls turned to the sun are a little brighter even in shadow, which keeps edges readable.
    this.skyShare = normal[1] > 0 ? 1 : 0.86 - 0.08 * dot(normal, camera.forward)
    this.sunShare = Math.sqrt(Math.max(0, -dot(normal, camera.forward)))
    this.tint = face.model.clear ? 1 : 0.975 + 0.05 * noise(block[0], block[2], block[1])
    this.sunCorner.set(project(camera, add(corner, normal, SHADOW_GAP / camera.scale)))
    this.sunU.set(projectStep(camera, u))
    this.sunV.set(projectStep(camera, v))
    for (let index = 0; index < 4; index++) {
      const point = add(add(corner, u, index & 1), v, index >> 1)
      this.open[index] = this.lighting.opennessAt(point, normal)
      this.lamp[index] = this.lighting.lampAt(add(point, normal, 0.5))
    }
  }

  paint(sample: number, u: number, v: number, texel: number, depth: number): boolean {
    if (sample >> 1 !== this.litPair) this.lightAt(u, v)
    this.litPair = sample >> 1
    const { light } = this
    const { texture, quad } = this.face
    const { clear, opaque, glowing } = this.layers
    const at = sample * 4
    const { from, across, share: most } = this.haze
    const mist = depth > from ? most * Math.min(1, (depth - from) / across) : 0

    if (this.face.model.clear) {
      const share = this.coverage(sample, texture[texel + 3]! / 255, depth)
      for (let channel = 0; channel < 3; channel++) {
        const color = texture[texel + channel]! * light[channel]!
        clear[at + channel]! += mix(color, HAZE[channel]!, mist) * share
      }
      clear[at + 3]! += 255 * share
      return clear[at + 3]! >= NEARLY_OPAQUE
    }

    opaque[at] = mix(texture[texel]! * light[0]!, HAZE[0], mist)
    opaque[at + 1] = mix(texture[texel + 1]! * light[1]!, HAZE[1], mist)
    opaque[at + 2] = mix(texture[texel + 2]! * light[2]!, HAZE[2], mist)
    opaque[at + 3] = 255
    if (quad.glows) glowing.push(sample)
    return true
  }

  private lightAt(u: number, v: number): void {
    if (this.face.quad.glows) {
      this.light.fill(1)
      return
    }
    const open = between(this.open, u, v)
    const sky = this.skyShare * open * this.tint
    const sun = this.sunShare && this.sunShare * this.sunAt(u, v) * mix(open, 1, 0.5) * this.tint
    const lamp = between(this.lamp, u, v) * (1 - sun)
    for (let channel = 0; channel < 3; channel++) {
      this.light[channel] =
        sky * SKYLIGHT[channel]! + sun * SUNLIGHT[channel]! + lamp * LAMPLIGHT[channel]!
    }
  }

  private sunAt(u: number, v: number): number {
    const { sunCorner, sunU, sunV } = this
    return sunlight(
      this.lighting.sun,
      sunCorner[0]! + u * sunU[0]! + v * sunV[0]!,
      sunCorner[1]! + u * sunU[1]! + v * sunV[1]!,
      sunCorner[2]! + u * sunU[2]! + v * sunV[2]!,
    )
  }

  /** How much of a sample a clear face takes, of what the clear faces before it have left. */
  private coverage(sample: number, alpha: number, depth: number): number {
    const murk = this.face.model.liquid ? WATER_MURK * (this.depths[sample]! - depth) : 0
    return Math.min(0.92, alpha + murk) * (1 - this.layers.clear[sample * 4 + 3]! / 255)
  }
}

function between(corners: Float64Array, u: number, v: number): number {
  return mix(mix(corners[0]!, corners[1]!, u), mix(corners[2]!, corners[3]!, u), v)
}
