import { join } from 'node:path'
import { messageOf, withDeadline } from '@agentdir/kit'
import { Time } from 'koishi'
import pLimit from 'p-limit'
import { askProcess } from '../../kernel/util/ask-process'
import type { Drawn } from './drawing/drawn'

const MAX_LENGTH = 10_000
/** For the wait behind other drawings too. */
const MAX_SECONDS = 20

const oneAtATime = pLimit(1)

/** Markdown as pictures for a phone, or why there are none. */
export async function draw(markdown: string, lifetime: AbortSignal): Promise<Drawn> {
  if (markdown.length > MAX_LENGTH) return { cause: 'too-long', detail: String(MAX_LENGTH) }
  return withDeadline({ signal: lifetime, ms: MAX_SECONDS * Time.second }, (signal) =>
    oneAtATime(() => drawInProcess(markdown, signal)),
  ).catch(() => ({ cause: 'too-slow', detail: String(MAX_SECONDS) }))
}

async function drawInProcess(markdown: string, signal: AbortSignal): Promise<Drawn> {
  try {
    return await askProcess<Drawn>(join(__dirname, 'draw-reply.js'), markdown, signal)
  } catch (error) {
    signal.throwIfAborted()
    return { cause: 'not-drawn', detail: messageOf(error) }
  }
}
