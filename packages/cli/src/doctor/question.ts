// How the doctor asks a running bot, which alone knows its connections and its environment. They
// talk through files, so only who may write the folder can ask, also from outside a container.

import { randomUUID } from 'node:crypto'
import { readdir, readFile, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { replaceFile, unlessMissing } from '@agentdir/kit'
import { z } from 'zod'
import type { Finding } from './finding'

const FORMAT_VERSION = 1
const QUESTION = /^doctor-([\da-f-]+)\.question\.json$/
const BOT_LOOKS_EVERY_MS = 1000
const DOCTOR_LOOKS_EVERY_MS = 100
const TAKEN_WITHIN_MS = 10_000
const ANSWERED_WITHIN_MS = 60_000

const Question = z.object({ version: z.literal(FORMAT_VERSION), locale: z.string() })

/** Each doctor has a question and an answer of its own, so that several can ask at once. */
function filesOf(folder: string, id: string): { question: string; answer: string } {
  const stem = join(folder, 'data', `doctor-${id}`)
  return { question: `${stem}.question.json`, answer: `${stem}.answer.json` }
}

/** Gives nothing if the bot does not answer. */
export async function askBot(folder: string, locale: string): Promise<Finding[] | undefined> {
  const { question, answer } = filesOf(folder, randomUUID())
  const start = performance.now()
  try {
    await replaceFile(question, JSON.stringify({ version: FORMAT_VERSION, locale }))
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
  async function reply(id: string): Promise<void> {
    const { question, answer } = filesOf(folder, id)
    const asked = await unlessMissing(readFile(question, 'utf8'))
    if (!asked) return
    // Left by a doctor that was interrupted, it would cost test calls at each start.
    await rm(question, { force: true })
    const { locale } = Question.parse(JSON.parse(asked))
    await replaceFile(answer, '')
    await replaceFile(answer, JSON.stringify(await examine(locale)))
  }

  let seen: string[] = []
  async function look(): Promise<void> {
    const names = (await unlessMissing(readdir(join(folder, 'data')), 'EACCES', 'EIO')) ?? []
    const ids = names.flatMap((name) => QUESTION.exec(name)?.[1] ?? [])
    const fresh = ids.filter((id) => !seen.includes(id))
    seen = ids
    await Promise.all(fresh.map(reply))
  }
  setInterval(() => look().catch(onError), BOT_LOOKS_EVERY_MS).unref()
}
