// How the doctor asks a running bot, which alone knows its connections and its environment. They
// talk through files, so only who may write the folder can ask, also from outside a container.

import { randomUUID } from 'node:crypto'
import { watchFile } from 'node:fs'
import { readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { replaceFile, unlessMissing } from '@agentdir/kit'
import { z } from 'zod'
import type { Finding } from './finding'

const FORMAT_VERSION = 1
const QUESTION = join('data', 'doctor.json')
const BOT_LOOKS_EVERY_MS = 1000
const DOCTOR_LOOKS_EVERY_MS = 100
const TAKEN_WITHIN_MS = 10_000
const ANSWERED_WITHIN_MS = 60_000

const Question = z.object({ version: z.literal(FORMAT_VERSION), id: z.uuid(), locale: z.string() })

const answerFile = (folder: string, id: string): string => join(folder, 'data', `doctor-${id}.json`)

/** Gives nothing if the bot does not answer. */
export async function askBot(folder: string, locale: string): Promise<Finding[] | undefined> {
  const id = randomUUID()
  const [question, answer] = [join(folder, QUESTION), answerFile(folder, id)]
  const start = performance.now()
  try {
    await replaceFile(question, JSON.stringify({ version: FORMAT_VERSION, id, locale }))
    for (;;) {
      await sleep(DOCTOR_LOOKS_EVERY_MS)
      const findings = await unlessMissing(readFile(answer, 'utf8'))
      if (findings) return JSON.parse(findings)
      const isTaken = findings !== undefined
      if (performance.now() - start > (isTaken ? ANSWERED_WITHIN_MS : TAKEN_WITHIN_MS)) return
    }
  } finally {
    await Promise.all([question, answer].map((file) => rm(file, { force: true })))
  }
}

/** Answers the doctor for as long as the process lasts. An empty answer says that one is coming. */
export function answerDoctor(
  folder: string,
  examine: (locale: string) => Promise<Finding[]>,
  onError: (error: unknown) => void,
): void {
  const question = join(folder, QUESTION)
  async function answer(): Promise<void> {
    const asked = await unlessMissing(readFile(question, 'utf8'))
    if (!asked) return
    const { id, locale } = Question.parse(JSON.parse(asked))
    await replaceFile(answerFile(folder, id), '')
    await replaceFile(answerFile(folder, id), JSON.stringify(await examine(locale)))
  }
  const look = (): void => void answer().catch(onError)
  watchFile(question, { interval: BOT_LOOKS_EVERY_MS, persistent: false }, look)
}
