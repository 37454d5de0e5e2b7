/** X runs east, Y up and Z south. */
export type Point = [x: number, y: number, z: number]

/** Both corners are inside. */
export interface Box {
  from: Point
  to: Point
}

/** The blocks of a plot. */
export interface Grid {
  /** The smallest corner. */
  origin: Point
  size: Point
  /** Block states such as `oak_stairs[facing=east]`, without `minecraft:`. The first is `air`. */
  palette: string[]
  /** Indices into the palette: X changes fastest, then Z, then Y, as in a Sponge schematic. */
  cells: Uint16Array
}
