import { COARSE, emptyWash, paintBackdrop, soften, type Wash, washAt } from './backdrop'
import type { View } from './raster'
import type { Layers } from './shader'

/** Samples along each side of a pixel. Their average smooths the edges. */
export const SAMPLES = 2

const HALO = 1.6
const MAX_HALO = 70
const HALO_PASSES = 5

/** Red, green and blue for each pixel. */
export interface Picture {
  width: number
  height: number
  data: Uint8ClampedArray
}

/** Lays backdrop, blocks, glass and the halos of lamps over each other. */
export function develop(view: View, layers: Layers, sun: View, floor: number): Picture {
  const { camera, depths } = view
  const { opaque, clear } = layers
  const width = camera.width / SAMPLES
  const height = camera.height / SAMPLES
  const data = new Uint8ClampedArray(width * height * 3)
  const backdrop = emptyWash(width, height)
  paintBackdrop(backdrop, camera, sun, floor)
  const halos = halosOf(layers, width, height)
  const offsets = [0, 1, camera.width, camera.width + 1]

  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const first = (y * camera.width + x) * SAMPLES
      for (let channel = 0; channel < 3; channel++) {
        let sum = 0
        let uncovered = 0
        for (let index = 0; index < offsets.length; index++) {
          const sample = first + offsets[index]!
          const through = 1 - clear[sample * 4 + 3]! / 255
          sum += clear[sample * 4 + channel]! + through * opaque[sample * 4 + channel]!
          if (depths[sample] === Infinity) uncovered += through
        }
        if (uncovered) sum += uncovered * washAt(backdrop, x, y, channel)
        const halo = halos ? Math.min(MAX_HALO, washAt(halos, x, y, channel)) : 0
        const color = sum / offsets.length
        data[(y * width + x) * 3 + channel] = color + halo * (1 - color / 400)
      }
    }
  }
  return { width, height, data }
}

/** The glowing samples, blurred. */
function halosOf({ opaque }: Layers, width: number, height: number): Wash | undefined {
  let halos: Wash | undefined
  const apart = COARSE * SAMPLES
  for (let at = 0; at < opaque.length; at += 4) {
    if (!opaque[at + 3]) continue
    halos ??= emptyWash(width, height)
    const column = Math.round(((at / 4) % (width * SAMPLES)) / apart)
    const row = Math.round(at / 4 / (width * SAMPLES) / apart)
    for (let channel = 0; channel < 3; channel++) {
      const share = (opaque[at + channel]! * HALO) / apart ** 2
      halos.colors[(row * halos.columns + column) * 3 + channel]! += share
    }
  }
  for (let pass = 0; halos && pass < HALO_PASSES; pass++) soften(halos)
  return halos
}
