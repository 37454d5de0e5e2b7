import { applyPalette, GIFEncoder, type Palette, quantize } from 'gifenc'
import type { Grid, Point } from '../blocks/grid'
import { paintSurroundings } from './backdrop'
import { add, axesOf, type Stand } from './camera'
import { develop, type Picture, SAMPLES } from './develop'
import { halved, type Timed } from './halved'
import { type Lighting, lightUp, mix, spreadDaylight } from './light'
import { drawFrom } from './perspective'
import { prepare, type Scene } from './scene'
import { type Haze, Shader } from './shader'

const WIDTH = 448
const HEIGHT = 252
const PIXELS = WIDTH * HEIGHT
/** In degrees, from the top of the picture to its bottom. */
const FIELD = 62
const SUN: Stand = { turn: -32, rise: 42 }
const SHADOW_SCALE = 24
const HAZE: Haze = { from: 12, across: 120, share: 0.7 }
/** The share of the sky's light that a room without windows keeps, so that it can be seen. */
const INDOORS = 0.55
const SHEET_COLUMNS = 3
/** Under the 5 MiB of a picture in agentdir, and the 10 MiB of an upload to Discord. */
const MAX_GIF_BYTES = 5_000_000
const COLORS = 192
/** The colours are chosen from one pixel in so many. */
const SAMPLED = 13
/** An ordered dither stays in place from frame to frame, and hides the bands in the sky. */
const DITHER = [-3, 1, 3, -1]

/** Where the eye is on the plot, and how it is turned. */
export interface Pose extends Stand {
  at: Point
}

export type Shot = Pose & Timed

/** What all frames of a build share. */
export interface Stage {
  scene: Scene
  lighting: Lighting
}

export interface Frame extends Timed {
  palette: Palette
  pixels: Uint8Array
}

export function stageOf(grid: Grid): Stage {
  const scene = prepare(grid)
  const outdoors = lightUp(scene, SUN, SHADOW_SCALE)
  const daylightAt = spreadDaylight(scene)
  const opennessAt = (point: Point, normal: Point) =>
    outdoors.opennessAt(point, normal) * mix(INDOORS, 1, daylightAt(add(point, normal, 0.5)))
  return { scene, lighting: { ...outdoors, opennessAt } }
}

export function shoot({ scene, lighting }: Stage, pose: Pose): Picture {
  const [width, height] = [WIDTH * SAMPLES, HEIGHT * SAMPLES]
  const focus = height / 2 / Math.tan((FIELD * Math.PI) / 360)
  const eye = { ...axesOf(pose), at: add(pose.at, scene.origin, -1), width, height, focus }
  const depths = new Float32Array(width * height).fill(Infinity)
  const shader = new Shader(depths, lighting, HAZE)
  drawFrom(scene, eye, depths, false, shader)
  drawFrom(scene, eye, depths, true, shader)
  return develop(shader.layers, paintSurroundings(eye, lighting.sun, scene.floor))
}

/** The pictures in rows, on white. */
export function sheetOf(pictures: Picture[]): Picture {
  const [across, down] = [WIDTH + 4, HEIGHT + 4]
  const width = Math.min(SHEET_COLUMNS, pictures.length) * across
  const height = Math.ceil(pictures.length / SHEET_COLUMNS) * down
  const data = new Uint8ClampedArray(width * height * 3).fill(255)
  pictures.forEach((picture, index) => {
    const left = (index % SHEET_COLUMNS) * across + 2
    const top = Math.floor(index / SHEET_COLUMNS) * down + 2
    for (let y = 0; y < HEIGHT; y++) {
      const row = picture.data.subarray(y * WIDTH * 3, (y + 1) * WIDTH * 3)
      data.set(row, ((top + y) * width + left) * 3)
    }
  })
  return { width, height, data }
}

/** Frames that follow each other share their colours: a garden and a cellar have few in common. */
export function film(stage: Stage, shots: Shot[]): Frame[] {
  const rgba = new Uint8ClampedArray(shots.length * PIXELS * 4)
  shots.forEach((shot, index) => {
    const { data } = shoot(stage, shot)
    for (let pixel = 0; pixel < PIXELS; pixel++) {
      const nudge = DITHER[(pixel & 1) + 2 * ((pixel / WIDTH) & 1)]!
      const at = (index * PIXELS + pixel) * 4
      for (let channel = 0; channel < 3; channel++) {
        rgba[at + channel] = data[pixel * 3 + channel]! + nudge
      }
    }
  })
  const all = new Uint32Array(rgba.buffer)
  const some = new Uint32Array(all.length / SAMPLED).map((_, at) => all[at * SAMPLED]!)
  const palette = quantize(new Uint8ClampedArray(some.buffer), COLORS)
  const pixels = applyPalette(rgba, palette)
  return shots.map(({ ms, pause }, at) => ({
    palette,
    pixels: pixels.slice(at * PIXELS, (at + 1) * PIXELS),
    ms,
    pause,
  }))
}

/** A GIF that loops. If it is too large, it loses every other frame. */
export function encodeGif(frames: Frame[]): Uint8Array {
  const gif = GIFEncoder()
  for (const { pixels, palette, ms } of frames) {
    gif.writeFrame(pixels, WIDTH, HEIGHT, { palette, delay: ms })
  }
  gif.finish()
  return gif.bytesView().length <= MAX_GIF_BYTES ? gif.bytes() : encodeGif(halved(frames))
}
