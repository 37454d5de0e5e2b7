import { fork } from 'node:child_process'
import { join } from 'node:path'
import { Time } from 'koishi'
import pLimit from 'p-limit'
import type { Drawn } from './drawing/drawn'

const MAX_LENGTH = 10_000
/** For the wait behind other drawings too. */
const MAX_SECONDS = 20

const oneAtATime = pLimit(1)

/** A process, unlike a thread, can be ended within native code, and gives all its memory back. */
function drawInProcess(markdown: string, signal: AbortSignal): Promise<Drawn> {
  return new Promise((resolve) => {
    const child = fork(join(__dirname, 'draw-reply.js'), {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      killSignal: 'SIGKILL',
      signal,
    })
    child.once('message', (drawn: Drawn) => resolve(drawn))
    child.on('error', ({ message }) => {
      if (signal.aborted) resolve({ cause: 'too-slow', detail: String(MAX_SECONDS) })
      else resolve({ cause: 'not-drawn', detail: message })
    })
    child.once('close', (code, killedBy) =>
      resolve({ cause: 'not-drawn', detail: `exit ${killedBy ?? code}` }),
    )
    child.send(markdown)
  })
}

/** Markdown as pictures for a phone, or why there are none. */
export async function draw(markdown: string, lifetime: AbortSignal): Promise<Drawn> {
  if (markdown.length > MAX_LENGTH) return { cause: 'too-long', detail: String(MAX_LENGTH) }
  const deadline = new AbortController()
  const giveUp = (): void => deadline.abort()
  const timer = setTimeout(giveUp, MAX_SECONDS * Time.second)
  lifetime.addEventListener('abort', giveUp)
  try {
    return await oneAtATime(() => drawInProcess(markdown, deadline.signal))
  } finally {
    clearTimeout(timer)
    lifetime.removeEventListener('abort', giveUp)
  }
}
