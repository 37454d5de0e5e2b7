import type { Rgb } from '../blocks/block'
import type { Point } from '../blocks/grid'
import { add, aim, type Stand } from './camera'
import { draw, emptyView, type View } from './raster'
import type { Scene } from './scene'

/** The colour of the horizon, which far things fade into. */
export const HAZE: Rgb = [206, 229, 247]
const MAX_SHADOW_SAMPLES = 1600
/** How many steps light travels. Less than the scene's margin, so it stays inside. */
const REACH = 7

export interface Lighting {
  sun: View
  lampAt(point: Point): number
  opennessAt(point: Point, normal: Point): number
}

export function lightUp(scene: Scene, stand: Stand, finestScale: number): Lighting {
  const sun = castSun(scene, stand, finestScale)
  return { sun, lampAt: spreadLamps(scene), opennessAt: openness(scene) }
}

/** What the sun sees. Everything else is in shadow. */
function castSun(scene: Scene, stand: Stand, finestScale: number): View {
  const camera = aim(stand, scene.hull, (across, down) => {
    const scale = Math.min(finestScale, MAX_SHADOW_SAMPLES / Math.max(across, down))
    return { scale, width: Math.ceil(across * scale) + 4, height: Math.ceil(down * scale) + 4 }
  })
  const sun = emptyView(camera)
  draw(scene, sun, false)
  return sun
}

/** From 0 in shadow to 1 in the sun, for a point given as the sun's camera projects it. */
export function sunlight({ camera, depths }: View, x: number, y: number, depth: number): number {
  const column = Math.floor(x - 0.5)
  const row = Math.floor(y - 0.5)
  if (column < 0 || row < 0 || column >= camera.width - 1 || row >= camera.height - 1) return 1
  const upper = row * camera.width + column
  const lower = upper + camera.width
  const across = x - 0.5 - column
  return mix(
    mix(+(depths[upper]! > depth), +(depths[upper + 1]! > depth), across),
    mix(+(depths[lower]! > depth), +(depths[lower + 1]! > depth), across),
    y - 0.5 - row,
  )
}

export function mix(from: number, to: number, share: number): number {
  return from + (to - from) * share
}

/** Lamplight from 0 to 1 at a point. */
function spreadLamps(scene: Scene): (point: Point) => number {
  const { cells, models } = scene
  if (!models.some((model) => model.glows)) return () => 0
  const levels = new Uint8Array(cells.length)
  const lamps: number[] = []
  for (let cell = 0; cell < cells.length; cell++) {
    if (!cells[cell] || !models[cells[cell]!]!.glows) continue
    levels[cell] = REACH
    lamps.push(cell)
  }
  return spread(scene, levels, lamps)
}

/** Daylight from 0 to 1 at a point: full under the open sky, and fading behind doors and windows. */
export function spreadDaylight(scene: Scene): (point: Point) => number {
  const { cells, models, strides } = scene
  const [, layer, row] = strides
  const levels = new Uint8Array(cells.length).fill(REACH, -layer)
  for (let cell = cells.length - layer - 1; cell >= 0; cell--) {
    if (!models[cells[cell]!]!.bulk) levels[cell] = levels[cell + layer]!
  }
  const edge: number[] = []
  for (let cell = scene.floor * layer; cell < cells.length - layer; cell++) {
    if (!levels[cell]) continue
    if (!(levels[cell - 1] && levels[cell + 1] && levels[cell - row] && levels[cell + row])) {
      edge.push(cell)
    }
  }
  return spread(scene, levels, edge)
}

/** Light goes from block to block, around walls and roofs. */
function spread({ cells, models, strides }: Scene, levels: Uint8Array, front: number[]) {
  const steps = strides.flatMap((stride) => [stride, -stride])
  for (let level = REACH - 1; level > 0; level--) {
    const next: number[] = []
    for (const cell of front) {
      for (const step of steps) {
        if (levels[cell + step] || models[cells[cell + step]!]!.bulk) continue
        levels[cell + step] = level
        next.push(cell + step)
      }
    }
    front = next
  }
  const brightness = (cell: number) => (levels[cell]! / REACH) ** 2
  return (point: Point) => smooth(brightness, strides, point)
}

/** How much of the sky a point on a face sees: less in corners, under eaves and in yards. */
function openness({ cells, models, strides }: Scene): (at: Point, normal: Point) => number {
  const bulk = (cell: number) => models[cells[cell]!]!.bulk
  return (at, normal) => {
    const near = smooth(bulk, strides, add(at, normal, 0.5))
    const far = smooth(bulk, strides, add(at, normal, 1.5))
    return (1 - 0.55 * near) * (1 - 0.25 * far)
  }
}

/** Blends the values of the eight cells whose centres surround a point. */
function smooth(valueOf: (cell: number) => number, strides: Point, point: Point): number {
  const x = point[0] - 0.5
  const y = point[1] - 0.5
  const z = point[2] - 0.5
  const first = Math.floor(x) + Math.floor(y) * strides[1] + Math.floor(z) * strides[2]
  const east = x - Math.floor(x)
  const up = y - Math.floor(y)
  const south = z - Math.floor(z)
  let sum = 0
  for (let corner = 0; corner < 8; corner++) {
    const share =
      (corner & 1 ? east : 1 - east) * (corner & 2 ? up : 1 - up) * (corner & 4 ? south : 1 - south)
    if (!share) continue
    const cell =
      first + (corner & 1) + (corner & 2 ? strides[1] : 0) + (corner & 4 ? strides[2] : 0)
    sum += share * valueOf(cell)
  }
  return sum
}
