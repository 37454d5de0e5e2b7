import { parsePalette } from './colors'
import { applyBatch } from './operations'
import { drawPreview } from './preview'
import { drawSheet } from './sheet'
import { fromContent, toContent } from './skin'

/** What would hold up the bot's thread. It runs in the worker thread, on a stored skin. */
export const SKIN_JOBS = {
  skinPreview: (content: Uint8Array): Uint8Array => drawPreview(fromContent(content)),
  skinSheet: (contents: Uint8Array[]): Uint8Array => drawSheet(contents.map(fromContent)),

  skinBatch: (content: Uint8Array, operations: unknown, palette: unknown): Uint8Array =>
    toContent(applyBatch(fromContent(content), operations, parsePalette(palette))),
}

export type SkinJobs = typeof SKIN_JOBS
