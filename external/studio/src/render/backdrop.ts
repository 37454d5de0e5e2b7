import type { Rgb } from '../blocks/block'
import { add, type Camera, project } from './camera'
import { mix, sunlight } from './light'
import { noise } from './patterns'
import type { View } from './raster'

const ZENITH: Rgb = [112, 172, 236]
const HAZE: Rgb = [206, 229, 247]
const GROUND: Rgb = [244, 241, 232]
const SHADOW: Rgb = [0.2, 0.17, 0.1]
const HORIZON = 0.6

/** Soft colours need few points. They are worked out this many pixels apart, and blended. */
export const COARSE = 4

/** Red, green and blue at every `COARSE`th pixel. */
export interface Wash {
  columns: number
  rows: number
  colors: Float32Array
}

export function emptyWash(width: number, height: number): Wash {
  const columns = Math.ceil(width / COARSE) + 1
  const rows = Math.ceil(height / COARSE) + 1
  return { columns, rows, colors: new Float32Array(columns * rows * 3) }
}

/** One channel of a wash at a pixel. */
export function washAt({ columns, colors }: Wash, x: number, y: number, channel: number): number {
  const upper = (Math.floor(y / COARSE) * columns + Math.floor(x / COARSE)) * 3 + channel
  const lower = upper + columns * 3
  const across = (x % COARSE) / COARSE
  return mix(
    mix(colors[upper]!, colors[upper + 3]!, across),
    mix(colors[lower]!, colors[lower + 3]!, across),
    (y % COARSE) / COARSE,
  )
}

/** Averages each point with its neighbours, across and then down. */
export function soften({ columns, colors }: Wash): void {
  const row = columns * 3
  for (const step of [3, row]) {
    const sharp = colors.slice()
    for (let at = 0; at < colors.length; at++) {
      const onEdge = step === 3 ? (at + 3) % row < 6 : at < row || at >= colors.length - row
      if (!onEdge) colors[at] = (sharp[at - step]! + sharp[at]! + sharp[at + step]!) / 3
    }
  }
}

/** A sky with clouds that fades into a pale floor, on which the build's shadow falls. */
export function paintBackdrop(wash: Wash, camera: Camera, sun: View, floor: number): void {
  const { columns, rows, colors } = wash
  const samplesApart = camera.width / (columns - 1)
  for (let row = 0; row < rows; row++) {
    const height = row / rows
    for (let column = 0; column < columns; column++) {
      const cloud = cloudAt(column / columns, height)
      const shade = 1 - floorLight(camera, sun, floor, column * samplesApart, row * samplesApart)
      for (let channel = 0; channel < 3; channel++) {
        const sky =
          height < HORIZON
            ? mix(ZENITH[channel]!, HAZE[channel]!, height / HORIZON)
            : mix(HAZE[channel]!, GROUND[channel]!, (height - HORIZON) / (1 - HORIZON))
        const color = mix(sky, 255, cloud) * (1 - shade * SHADOW[channel]!)
        colors[(row * columns + column) * 3 + channel] = color
      }
    }
  }
  soften(wash)
  soften(wash)
}

/** The sunlight where the line of sight through a sample meets the floor. */
function floorLight(camera: Camera, sun: View, floor: number, x: number, y: number): number {
  const { right, down, forward, scale } = camera
  const start = add(add([0, 0, 0], right, (x - camera.x) / scale), down, (y - camera.y) / scale)
  const onFloor = add(start, forward, (floor - start[1]) / forward[1])
  return sunlight(sun, ...project(sun.camera, onFloor))
}

/** From 0 to 1, at a place in the picture that is given from 0 to 1. */
function cloudAt(x: number, y: number): number {
  if (y > HORIZON) return 0
  let density = 0
  for (let detail = 1; detail <= 8; detail *= 2) {
    density += smoothNoise(4.5 * x * detail, 9 * y * detail, detail) / (2 * detail)
  }
  return 0.9 * ease(Math.min(1, Math.max(0, (density - 0.5) * 4))) * ease(1 - y / HORIZON)
}

function smoothNoise(x: number, y: number, seed: number): number {
  const column = Math.floor(x)
  const row = Math.floor(y)
  const across = ease(x - column)
  return mix(
    mix(noise(column, row, seed), noise(column + 1, row, seed), across),
    mix(noise(column, row + 1, seed), noise(column + 1, row + 1, seed), across),
    ease(y - row),
  )
}

function ease(share: number): number {
  return share * share * (3 - 2 * share)
}
