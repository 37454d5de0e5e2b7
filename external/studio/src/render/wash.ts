import { mix } from './light'

/** Soft colours need few points. They are worked out this many pixels apart, and blended. */
export const COARSE = 4

/** Red, green and blue at every `COARSE`th pixel of a picture. */
export interface Wash {
  width: number
  height: number
  columns: number
  rows: number
  colors: Float32Array
}

export function emptyWash(width: number, height: number): Wash {
  const columns = Math.ceil(width / COARSE) + 1
  const rows = Math.ceil(height / COARSE) + 1
  return { width, height, columns, rows, colors: new Float32Array(columns * rows * 3) }
}

/** Writes the colours of one row of pixels. */
export function washRow({ columns, colors }: Wash, y: number, pixels: Float32Array): void {
  const upper = Math.floor(y / COARSE) * columns * 3
  const lower = upper + columns * 3
  const down = (y % COARSE) / COARSE
  for (let channel = 0; channel < 3; channel++) {
    let left = mix(colors[upper + channel]!, colors[lower + channel]!, down)
    let target = channel
    for (let at = channel + 3; at < columns * 3; at += 3) {
      const right = mix(colors[upper + at]!, colors[lower + at]!, down)
      for (let step = 0; step < COARSE && target < pixels.length; step++, target += 3) {
        pixels[target] = mix(left, right, step / COARSE)
      }
      left = right
    }
  }
}

/** Averages each point with its neighbours, across and then down. */
export function soften({ columns, rows, colors }: Wash): void {
  const stride = columns * 3
  for (const step of [3, stride]) {
    const sharp = colors.slice()
    for (let row = 1; row < rows - 1; row++) {
      for (let at = row * stride + 3; at < (row + 1) * stride - 3; at++) {
        colors[at] = (sharp[at - step]! + sharp[at]! + sharp[at + step]!) / 3
      }
    }
  }
}
