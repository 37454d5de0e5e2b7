import { readFileSync } from 'node:fs'
import { hasCode, replaceFileSync } from '@agentdir/kit'
import type { Logger } from 'koishi'

const FORMAT = 1

/** How far a history has been reduced for the model. Its entries stay on disk as they were. */
export interface Checkpoint {
  summary: string
  /** The id of the last entry that the summary stands for. */
  summarized?: string
  /** The id of the last entry whose tool output is left out. */
  pruned?: string
}

export const UNREDUCED: Checkpoint = { summary: '' }

export function assertFormat(path: string, found: number, known: number): void {
  if (found !== known)
    throw new Error(`${path} has format ${found}: update agentdir-host to read it`)
}

export function readCheckpoint(path: string, logger: Logger): Checkpoint {
  let stored: Checkpoint & { format: number }
  try {
    stored = JSON.parse(readFileSync(path, 'utf8')) as typeof stored
  } catch (error) {
    if (!hasCode(error, 'ENOENT') && !(error instanceof SyntaxError)) throw error
    logger.warn('%s is lost, and will be made anew: %s', path, String(error))
    return UNREDUCED
  }
  assertFormat(path, stored.format, FORMAT)
  return stored
}

/**
 * After a crash or a full disk, the file is the old one or the new one, and whole. The old one costs
 * at worst a summary again, so no turn fails for it.
 */
export function writeCheckpoint(path: string, checkpoint: Checkpoint, logger: Logger): void {
  try {
    replaceFileSync(path, JSON.stringify({ format: FORMAT, ...checkpoint }))
  } catch (error) {
    logger.warn('%s was not saved, and is only held in memory: %s', path, String(error))
  }
}
