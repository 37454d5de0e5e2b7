import type { Rgb } from '../blocks/block'
import type { Box, Point } from '../blocks/grid'
import { add, project } from './camera'
import { type Picture, SAMPLES } from './develop'
import { mix } from './light'
import type { View } from './raster'

const COLOR: Rgb = [255, 40, 150]
const RADIUS = 1.8
const DASH = 6
/** In blocks: an edge that lies on a surface counts as in front of it. */
const SLACK = 0.3

/** The eight corners of a box, each bit of the index choosing one axis's end. */
export function cornersOf({ from, to }: Box): Point[] {
  return Array.from({ length: 8 }, (_, corner) => [
    (corner & 1 ? to : from)[0],
    (corner & 2 ? to : from)[1],
    (corner & 4 ? to : from)[2],
  ])
}

/** Draws the edges of a box of blocks: solid where they can be seen, dashed where they are hidden. */
export function outline(picture: Picture, { camera, depths }: View, { from, to }: Box): void {
  const corners = cornersOf({ from, to: add(to, [1, 1, 1]) }).map((at) => project(camera, at))
  for (const [index, start] of corners.entries()) {
    for (const bit of [1, 2, 4].filter((bit) => !(index & bit))) {
      const edge = add(corners[index | bit]!, start, -1)
      const steps = Math.ceil(Math.hypot(edge[0], edge[1]) / SAMPLES) || 1
      for (let step = 0; step <= steps; step++) {
        const [x, y, depth] = add(start, edge, step / steps)
        const hidden = depth - SLACK > depths[Math.floor(y) * camera.width + Math.floor(x)]!
        if (hidden && step % (2 * DASH) >= DASH) continue
        stamp(picture, x / SAMPLES, y / SAMPLES, hidden ? RADIUS * 0.6 : RADIUS)
      }
    }
  }
}

function stamp({ width, height, data }: Picture, x: number, y: number, radius: number): void {
  for (let row = Math.max(0, Math.floor(y - radius)); row < Math.min(height, y + radius); row++) {
    const right = Math.min(width, x + radius)
    for (let column = Math.max(0, Math.floor(x - radius)); column < right; column++) {
      const share = Math.min(1, radius - Math.hypot(column + 0.5 - x, row + 0.5 - y))
      if (share <= 0) continue
      const at = (row * width + column) * 3
      for (const [channel, value] of COLOR.entries()) {
        data[at + channel] = mix(data[at + channel]!, value, share)
      }
    }
  }
}
