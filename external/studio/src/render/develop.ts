import type { Layers } from './shader'
import { COARSE, emptyWash, soften, type Wash, washRow } from './wash'

/** Samples along each side of a pixel. Their average smooths the edges. */
export const SAMPLES = 2

const HALO = 3
const MAX_HALO = 110
const HALO_PASSES = 5
const EVEN_BYTES = 0x00ff00ff

/** Red, green and blue for each pixel. */
export interface Picture {
  width: number
  height: number
  data: Uint8ClampedArray
}

/** Lays backdrop, blocks, glass and the halos of lamps over each other. */
export function develop(layers: Layers, backdrop: Wash): Picture {
  const { width, height } = backdrop
  const opaque = shrink(layers.opaque, width, height)
  const clear = shrink(layers.clear, width, height)
  const halos = halosOf(layers, width, height)
  const data = new Uint8ClampedArray(width * height * 3)
  const skyRow = new Float32Array(width * 3)
  const haloRow = new Float32Array(width * 3)

  for (let y = 0; y < height; y++) {
    washRow(backdrop, y, skyRow)
    if (halos) washRow(halos, y, haloRow)
    for (let x = 0; x < width; x++) {
      const pixel = y * width + x
      const uncovered = 1 - opaque[pixel * 4 + 3]! / 255
      const through = 1 - clear[pixel * 4 + 3]! / 255
      for (let channel = 0; channel < 3; channel++) {
        const behind = opaque[pixel * 4 + channel]! + uncovered * skyRow[x * 3 + channel]!
        const color = clear[pixel * 4 + channel]! + through * behind
        const halo = haloRow[x * 3 + channel]!
        data[pixel * 3 + channel] = color + (halo < MAX_HALO ? halo : MAX_HALO) * (1 - color / 255)
      }
    }
  }
  return { width, height, data }
}

/** Averages each pixel's four samples, two channels at a time. */
function shrink(layer: Uint8ClampedArray, width: number, height: number): Uint8Array {
  const samples = new Int32Array(layer.buffer)
  const pixels = new Int32Array(width * height)
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const upper = (y * width * SAMPLES + x) * SAMPLES
      const lower = upper + width * SAMPLES
      const evens = average(samples, upper, lower, 0)
      const odds = average(samples, upper, lower, 8)
      pixels[y * width + x] = evens | (odds << 8)
    }
  }
  return new Uint8Array(pixels.buffer)
}

function average(samples: Int32Array, upper: number, lower: number, shift: number): number {
  const above =
    ((samples[upper]! >> shift) & EVEN_BYTES) + ((samples[upper + 1]! >> shift) & EVEN_BYTES)
  const below =
    ((samples[lower]! >> shift) & EVEN_BYTES) + ((samples[lower + 1]! >> shift) & EVEN_BYTES)
  return ((above + below) >> 2) & EVEN_BYTES
}

/** The glowing samples, blurred. */
function halosOf({ opaque, glowing }: Layers, width: number, height: number): Wash | undefined {
  if (!glowing.length) return undefined
  const halos = emptyWash(width, height)
  const apart = COARSE * SAMPLES
  for (const sample of glowing) {
    const column = Math.round((sample % (width * SAMPLES)) / apart)
    const row = Math.round(sample / (width * SAMPLES) / apart)
    for (let channel = 0; channel < 3; channel++) {
      const share = (opaque[sample * 4 + channel]! * HALO) / apart ** 2
      halos.colors[(row * halos.columns + column) * 3 + channel]! += share
    }
  }
  for (let pass = 0; pass < HALO_PASSES; pass++) soften(halos)
  return halos
}
