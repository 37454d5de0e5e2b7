export const LIMITS = {
  programMs: 8_000,
  programChars: 160_000,
  /** In one program. */
  operations: 200_000,
  /** In one call of `applyOperations`. */
  batch: 1_000,
  /** The cells that one step's operations go over, counting each time. */
  work: 32_000_000,
  /** How far from 0 a coordinate can be. */
  coordinate: 9_999,
  side: 256,
  /** Of the box around all blocks. */
  cells: 256 * 64 * 256,
  blockStates: 4_096,
  parts: 500,
  pathChars: 80,
  marks: 10,
  boxesInMark: 4_096,
  noteChars: 200,
  regionCells: 8_192,
  angles: 4,
  stops: 16,
  /** For drawing a tour. An agent's code is stopped after 30 seconds. */
  tourMs: { agent: 20_000, person: 60_000 },
  /** From one stop to the next, unless the camera jumps. */
  legBlocks: 256,
  /** What core keeps of one document. */
  documentBytes: 1024 * 1024,
  importBytes: 2 * 1024 * 1024,
  /** Of one upload. A run may make 200 calls. */
  chunks: 128,
  chunkChars: 1024 * 1024,
  /** In base64, which makes 6 MiB: the largest plot fits without gzip. */
  uploadChars: 8 * 1024 * 1024,
  /** Of all uploads together. */
  pendingChars: 32 * 1024 * 1024,
  uploadMs: 10 * 60_000,
} as const
