import { PNG } from 'pngjs'
import type { Box, Grid } from '../blocks/grid'
import { type Angle, DEFAULT_ANGLE } from './angles'
import { paintBackdrop } from './backdrop'
import { add, aim, span, type Stand } from './camera'
import { develop, type Picture, SAMPLES } from './develop'
import { lightUp } from './light'
import { cornersOf, outline } from './marks'
import { draw, emptyView } from './raster'
import { prepare } from './scene'
import { Shader } from './shader'

const PICTURE_SIZE = { min: 128, default: 960, max: 1600 }

export interface RenderOptions {
  angle?: Angle
  /** The picture's longer side in pixels, or with `height` its width. Kept within `PICTURE_SIZE`. */
  size?: number
  /** Without it, the picture takes the proportions of the build. */
  height?: number
  /** From 0 to 1: how much the far end of the build fades. */
  haze?: number
  /** Boxes to outline, in the plot's coordinates. */
  marks?: readonly Box[]
}

/**
 * The corners are off the diagonal, where near and far edges would fall on each other. The sun moves
 * with the camera, so that each view has a lit side and a shaded one.
 */
const STANDS: Record<Angle, { camera: Stand; sun: Stand }> = {
  southeast: { camera: { turn: 38, rise: 29 }, sun: { turn: -32, rise: 48 } },
  northeast: { camera: { turn: 142, rise: 29 }, sun: { turn: 212, rise: 48 } },
  northwest: { camera: { turn: 218, rise: 29 }, sun: { turn: 148, rise: 48 } },
  southwest: { camera: { turn: -38, rise: 29 }, sun: { turn: 32, rise: 48 } },
  front: { camera: { turn: 0, rise: 10 }, sun: { turn: -38, rise: 38 } },
  side: { camera: { turn: 90, rise: 10 }, sun: { turn: 52, rise: 38 } },
  top: { camera: { turn: 0, rise: 90 }, sun: { turn: -50, rise: 66 } },
}

/** The sun's samples to each of the camera's. Fewer make softer shadows. */
const SHADOW_DETAIL = 0.5
/** The share of the picture that the build may span. */
const FILL = 0.88
const ASPECT = { min: 3 / 4, max: 16 / 9 }
/** A few blocks alone are not blown up to fill the picture. */
const MIN_BLOCKS_ACROSS = 6

/** A PNG of the build. */
export function renderBuild(grid: Grid, options: RenderOptions = {}): Buffer {
  const { angle = DEFAULT_ANGLE, haze = 0 } = options
  const stand = STANDS[angle]
  const scene = prepare(grid)
  const marks = (options.marks ?? []).map(({ from, to }) => ({
    from: add(from, scene.origin, -1),
    to: add(to, scene.origin, -1),
  }))

  const marked = marks.flatMap(cornersOf).map((corner) => add(corner, [0.5, 0.5, 0.5]))
  const camera = aim(stand.camera, scene.hull.concat(marked), (across, down) =>
    frame(options, across, down),
  )
  const lighting = lightUp(scene, stand.sun, camera.scale * SHADOW_DETAIL)
  const { middle, length } = span(scene.hull, camera.forward)

  const view = emptyView(camera)
  const shader = new Shader(view.depths, lighting, {
    from: middle - length / 2,
    across: length,
    share: haze,
  })
  draw(scene, view, false, shader)
  draw(scene, view, true, shader)

  const picture = develop(shader.layers, paintBackdrop(camera, lighting.sun, scene.floor))
  for (const mark of marks) outline(picture, view, mark)
  return encodePng(picture)
}

/** What is not asked for follows the proportions of the build, within reason. */
function sidesOf({ size, height }: RenderOptions, aspect: number): [number, number] {
  if (height !== undefined) {
    const tall = clamp(height, PICTURE_SIZE)
    return [clamp(size ?? tall * ASPECT.min, PICTURE_SIZE), tall]
  }
  const longer = clamp(size ?? PICTURE_SIZE.default, PICTURE_SIZE)
  return [longer * Math.min(1, aspect), longer / Math.max(1, aspect)]
}

function frame(options: RenderOptions, across: number, down: number) {
  const sides = sidesOf(options, clamp(across / down, ASPECT))
  const width = Math.round(sides[0]) * SAMPLES
  const height = Math.round(sides[1]) * SAMPLES
  const scale = FILL * Math.min(width / Math.max(across, MIN_BLOCKS_ACROSS), height / down)
  return { width, height, scale }
}

function clamp(value: number, { min, max }: { min: number; max: number }): number {
  return Math.min(max, Math.max(min, value))
}

export function encodePng({ width, height, data }: Picture): Buffer {
  const png = Object.assign(new PNG(), { width, height, data: Buffer.from(data.buffer) })
  // Trying every filter on every row would take longer than drawing the picture.
  return PNG.sync.write(png, {
    colorType: 2,
    inputColorType: 2,
    inputHasAlpha: false,
    filterType: 1,
  })
}
