import type { Logger } from 'koishi'
import { z } from 'zod'
import { type Format, readStored, writeStored } from './formats'

const id = z.string().optional()
const FORMAT: Format = {
  version: 1,
  shape: z.object({ summary: z.string(), summarized: id, pruned: id }),
}

/** How far a history has been reduced for the model. Its entries stay on disk as they were. */
export interface Checkpoint {
  summary: string
  /** The id of the last entry that the summary stands for. */
  summarized?: string
  /** The id of the last entry whose tool output is left out. */
  pruned?: string
}

export const UNREDUCED: Checkpoint = { summary: '' }

export function readCheckpoint(path: string, logger: Logger): Checkpoint {
  return readStored(path, FORMAT, logger) ?? UNREDUCED
}

export function writeCheckpoint(path: string, checkpoint: Checkpoint, logger: Logger): void {
  writeStored(path, FORMAT, checkpoint, logger)
}
