import type { Grid } from './grid'

export type SchemProblem =
  | 'not-schematic'
  | 'legacy-schematic'
  | 'litematic'
  | 'structure'
  | 'unsupported-version'
  | 'damaged'
  | 'too-large'

/** A file that cannot be imported. `code` is for the locales, the message for logs and models. */
export class SchemError extends Error {
  constructor(
    readonly code: SchemProblem,
    message: string,
  ) {
    super(message)
  }
}

export interface SchemLimits {
  /** Blocks along one axis. */
  side: number
  /** Width × height × length. */
  cells: number
}

export interface Imported {
  /** Its origin is 0, 0, 0. */
  grid: Grid
  /** What the file held and a grid cannot. */
  dropped: { blockEntities: number; entities: number; biomes: boolean }
  /** Ids outside the catalogue: they are kept, and drawn in a neutral look. */
  unknown: string[]
}

/** A gzipped Sponge schematic, version 2, which every WorldEdit since Minecraft 1.13 reads. */
export function exportSchem(_grid: Grid): Buffer {
  throw new Error('not implemented')
}

/** Reads a Sponge schematic of version 2 or 3. Throws a `SchemError`. */
export function importSchem(_file: Uint8Array, _limits: SchemLimits): Imported {
  throw new Error('not implemented')
}
