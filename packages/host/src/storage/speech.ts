import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { unlessMissing } from '@agentdir/kit'
import { assertFormat } from './checkpoint'
import { safeName } from './names'

const FORMAT = 1

/** What became of a voice message. No text means that it could not be transcribed. */
export interface Speech {
  text?: string
}

/** The first of `ids` is the platform's id of the message that was spoken. */
export function speechPath(channelFolder: string, ...ids: string[]): string {
  return join(channelFolder, 'speech', `${safeName(ids)}.json`)
}

export function encodeSpeech(speech: Speech): string {
  return JSON.stringify({ format: FORMAT, ...speech })
}

export async function readSpeech(path: string): Promise<Speech | undefined> {
  const json = await unlessMissing(readFile(path, 'utf8'))
  if (!json) return undefined
  const stored = JSON.parse(json) as Speech & { format: number }
  assertFormat(path, stored.format, FORMAT)
  return stored
}
