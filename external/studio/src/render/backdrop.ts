import type { Rgb } from '../blocks/block'
import { noise } from '../blocks/patterns'
import { add, type Camera, project } from './camera'
import { SAMPLES } from './develop'
import { HAZE, mix, sunlight } from './light'
import type { Eye } from './perspective'
import type { View } from './raster'
import { COARSE, emptyWash, soften, type Wash } from './wash'

const ZENITH: Rgb = [112, 172, 236]
const GROUND: Rgb = [244, 241, 232]
const SHADOW: Rgb = [0.2, 0.17, 0.1]
const HORIZON = 0.6
/** The share of the picture over which a shadow fades, rather than be cut off by the edge. */
const SHADOW_FADE = 0.16

/** A sky with clouds that fades into a pale floor, on which the build's shadow falls. */
export function paintBackdrop(camera: Camera, sun: View, floor: number): Wash {
  const wash = emptyWash(camera.width / SAMPLES, camera.height / SAMPLES)
  const { columns, rows, colors } = wash
  const apart = COARSE * SAMPLES
  const seesSky = camera.forward[1] > -0.9
  for (let row = 0; row < rows; row++) {
    const y = row / rows
    const sky = skyAt(seesSky ? y : mix(HORIZON, 1, y))
    for (let column = 0; column < columns; column++) {
      const x = column / columns
      const cloud =
        seesSky && y < HORIZON ? cloudAt((x * columns) / rows, y) * ease(1 - y / HORIZON) : 0
      const fade = ease(Math.min(x, 1 - x, y, 1 - y, SHADOW_FADE) / SHADOW_FADE)
      const shade = fade * (1 - floorLight(camera, sun, floor, column * apart, row * apart))
      for (let channel = 0; channel < 3; channel++) {
        const color = mix(sky[channel]!, 255, cloud) * (1 - shade * SHADOW[channel]!)
        colors[(row * columns + column) * 3 + channel] = color
      }
    }
  }
  soften(wash)
  soften(wash)
  return wash
}

/** The same sky and floor as an eye sees them, with the clouds on a dome around it. */
export function paintSurroundings(eye: Eye, sun: View, floor: number): Wash {
  const wash = emptyWash(eye.width / SAMPLES, eye.height / SAMPLES)
  for (let at = 0; at < wash.columns * wash.rows; at++) {
    const x = ((at % wash.columns) * COARSE * SAMPLES - eye.width / 2) / eye.focus
    const y = (Math.floor(at / wash.columns) * COARSE * SAMPLES - eye.height / 2) / eye.focus
    const ray = add(add(eye.forward, eye.right, x), eye.down, y)
    const length = Math.hypot(...ray)
    const up = ray[1] / length
    const sky = skyAt(Math.min(1, Math.max(0, HORIZON - up * (up > 0 ? 1.3 : 3))))
    const dome = 0.25 / (length * (up + 0.25))
    const cloud = up > 0 ? cloudAt(9 + ray[0] * dome, 9 + 0.4 * ray[2] * dome) : 0
    const onFloor = add(eye.at, ray, (floor - eye.at[1]) / ray[1])
    const seesFloor = up < 0 && eye.at[1] > floor
    const shade = seesFloor ? 1 - sunlight(sun, ...project(sun.camera, onFloor)) : 0
    for (let channel = 0; channel < 3; channel++) {
      const color = mix(sky[channel]!, 255, cloud * Math.min(1, 5 * up))
      wash.colors[at * 3 + channel] = color * (1 - shade * SHADOW[channel]!)
    }
  }
  soften(wash)
  return wash
}

function skyAt(y: number): number[] {
  return HAZE.map((haze, channel) =>
    y < HORIZON
      ? mix(ZENITH[channel]!, haze, y / HORIZON)
      : mix(haze, GROUND[channel]!, (y - HORIZON) / (1 - HORIZON)),
  )
}

/** The sunlight where the line of sight through a sample meets the floor. */
function floorLight(camera: Camera, sun: View, floor: number, x: number, y: number): number {
  const { right, down, forward, scale } = camera
  const start = add(add([0, 0, 0], right, (x - camera.x) / scale), down, (y - camera.y) / scale)
  const onFloor = add(start, forward, (floor - start[1]) / forward[1])
  return sunlight(sun, ...project(sun.camera, onFloor))
}

/** From 0 to 1, at a place that is measured in heights of the picture. */
function cloudAt(x: number, y: number): number {
  let density = 0
  for (let detail = 1; detail <= 16; detail *= 2) {
    density += smoothNoise(4 * x * detail, 10 * y * detail, detail) / (2 * detail)
  }
  return 0.9 * ease(Math.min(1, Math.max(0, (density - 0.52) * 5)))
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

export function ease(share: number): number {
  return share * share * (3 - 2 * share)
}
