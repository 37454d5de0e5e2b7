import { join } from 'node:path'
import type { Logger } from 'koishi'
import { z } from 'zod'
import { type Format, readStored } from './formats'
import { safeName } from './names'

const FORMAT: Format = { version: 1, shape: z.object({ text: z.string().optional() }) }

/** What became of a voice message. No text means that it could not be transcribed. */
export interface Speech {
  text?: string
}

/** The first of `ids` is the platform's id of the message that was spoken. */
export function speechPath(channelFolder: string, ...ids: string[]): string {
  return join(channelFolder, 'speech', `${safeName(ids)}.json`)
}

export function encodeSpeech(speech: Speech): string {
  return JSON.stringify({ format: FORMAT.version, ...speech })
}

export function readSpeech(path: string, logger: Logger): Speech | undefined {
  return readStored(path, FORMAT, logger)
}
