import type { Rgb } from '../blocks/block'
import { noise } from '../blocks/patterns'
import { add, type Camera, project } from './camera'
import { SAMPLES } from './develop'
import { mix, sunlight } from './light'
import type { View } from './raster'
import { COARSE, emptyWash, soften, type Wash } from './wash'

const ZENITH: Rgb = [112, 172, 236]
const HAZE: Rgb = [206, 229, 247]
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
      const cloud = seesSky ? cloudAt((x * columns) / rows, y) : 0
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
  if (y > HORIZON) return 0
  let density = 0
  for (let detail = 1; detail <= 16; detail *= 2) {
    density += smoothNoise(4 * x * detail, 10 * y * detail, detail) / (2 * detail)
  }
  return 0.9 * ease(Math.min(1, Math.max(0, (density - 0.52) * 5))) * ease(1 - y / HORIZON)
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
