// Whatever is stored says which format it has. A newer one is refused, so that it is not spoilt.
// Anything else that does not fit is damage, and costs no more than the line or file that has it.

import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { hasCode, messageOf, replaceFileSync } from '@agentdir/kit'
import type { Logger } from 'koishi'
import type { ZodType } from 'zod'

export class NewerFormatError extends Error {
  constructor(path: string, found: number) {
    super(`${path} has format ${found}: update agentdir-host to read it`)
  }
}

export interface Format {
  version: number
  /** What readers rely on. It may leave fields out. */
  shape: ZodType
}

/** Throws a NewerFormatError, or for damage another error. */
export function decode<Stored>(json: string, { version, shape }: Format, path: string): Stored {
  const stored = JSON.parse(json)
  const format = stored?.format
  if (Number.isInteger(format) && format > version) throw new NewerFormatError(path, format)
  if (format !== version) throw new Error('it names no format')
  const [issue] = shape.safeParse(stored).error?.issues ?? []
  if (issue) throw new Error(`${issue.path.join('.')}: ${issue.message}`)
  return stored
}

/** Reads a file that can be made anew. Gives nothing if it is missing or damaged. */
export function readStored<Stored>(
  path: string,
  format: Format,
  logger: Logger,
): Stored | undefined {
  let json: string
  try {
    json = readFileSync(path, 'utf8')
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined
    throw error
  }
  try {
    return decode(json, format, path)
  } catch (error) {
    if (error instanceof NewerFormatError) throw error
    warnOnce(logger, json, `${path} is lost, and will be made anew: ${messageOf(error)}`)
    return undefined
  }
}

/**
 * Writes such a file. After a crash or a full disk it is the old one or the new one, and whole. The
 * old one costs only some work again, so no turn fails for it.
 */
export function writeStored(
  path: string,
  { version }: Format,
  stored: object,
  logger: Logger,
): void {
  try {
    replaceFileSync(path, JSON.stringify({ format: version, ...stored }))
  } catch (error) {
    logger.warn('%s was not saved, and is only held in memory: %s', path, String(error))
  }
}

const warned = new Set<string>()

/** Damage stays where it is, and is met again each time that its history is opened. */
export function warnOnce(logger: Logger, damaged: string, warning: string): void {
  const key = createHash('sha256').update(warning).update(damaged).digest('base64')
  if (!warned.has(key)) logger.warn('%s', warning)
  warned.add(key)
}
