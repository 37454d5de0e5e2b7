import type { Box, Grid } from '../builds/grid'

/** Where the camera stands. `front` looks north from the south, `side` west from the east. */
export const ANGLES = [
  'southeast',
  'southwest',
  'northwest',
  'northeast',
  'front',
  'side',
  'top',
] as const
export type Angle = (typeof ANGLES)[number]

export const PICTURE_SIZE = { min: 128, default: 960, max: 1600 }

export interface RenderOptions {
  /** Default: `southeast`. */
  angle?: Angle
  /** The picture's longer side in pixels, kept within `PICTURE_SIZE`. */
  size?: number
  /** Boxes to outline, in the plot's coordinates. */
  marks?: readonly Box[]
}

/** A PNG of the build. */
export function renderBuild(_grid: Grid, _options: RenderOptions = {}): Buffer {
  throw new Error('not implemented')
}
