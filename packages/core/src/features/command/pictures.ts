import { readFile, stat } from 'node:fs/promises'
import { downloadAttachment, messageOf } from '@agentdir/kit'
import { h, type Session } from 'koishi'
import { MAX_IMAGE_BYTES, MAX_IMAGES, toImage } from '../../kernel/code/images'
import type { ToolContext } from '../../kernel/gate/tool'
import type { Kernel } from '../../kernel/kernel'
import type { Turn } from '../../kernel/turn/turn'

export type PictureParts = Pick<Kernel, 'host' | 'log'>

interface Tally {
  posted: number
  missed: number
}

const DOWNLOAD_TIMEOUT_MS = 20_000

/** Posts the pictures in what a command said. */
export async function postPictures(
  { host, log }: PictureParts,
  { turn, signal }: ToolContext,
  { command, session, said }: { command: string; session: Session; said: h[] },
): Promise<Tally> {
  async function post(source: string): Promise<void> {
    if (turn.allowance.left < 1) throw new Error('this reply has had all its messages')
    const { bytes, mediaType } = toImage(await load(session, source, host.privateHosts()))
    signal.throwIfAborted()
    const sent = await turn.reply([h.image(Buffer.from(bytes), mediaType)])
    if (!sent.delivered) throw new Error(sent.error)
  }

  const sources = h.select(said, 'img, image').map(({ attrs }) => String(attrs.src ?? attrs.url))
  let posted = 0
  for (const source of sources.slice(0, MAX_IMAGES)) {
    try {
      await turn.waits.during(post(source))
      posted++
    } catch (error) {
      if (signal.aborted) break
      // The reason may hold a path or an address, so it goes to the operator alone.
      log.warn('command-picture', { agent: turn.agent.name, command, reason: messageOf(error) })
    }
  }
  return { posted, missed: sources.length - posted }
}

export function withoutPictures(message: h[]): h[] {
  return h.transform(message, { img: false, image: false })
}

/** For the model. In a turn without one, a script may hand the command's text straight to members. */
export function notesOn({ options }: Turn, { posted, missed }: Tally): string[] {
  if (options.origin !== 'message' && !options.task) return []
  return [
    ...(posted > 0 ? [`[Pictures now in the chat: ${posted}. Do not repeat them.]`] : []),
    ...(missed > 0
      ? [`[Pictures that could not be posted: ${missed}. Say so; do not retry.]`]
      : []),
  ]
}

/** Read here and not by the adapter, which may run on another machine and would send any file. */
async function load(
  { bot, app }: Session,
  source: string,
  privateHosts: readonly string[] = [],
): Promise<Uint8Array> {
  if (!source.startsWith('file:')) {
    const limits = { maxBytes: MAX_IMAGE_BYTES, timeoutMs: DOWNLOAD_TIMEOUT_MS }
    return downloadAttachment(bot, source, { ...limits, privateHosts, http: app.get('http') })
  }
  const url = new URL(source)
  if (url.host) throw new Error(`${source} is on another machine`)
  const info = await stat(url)
  if (info.isFile() && info.size <= MAX_IMAGE_BYTES) return readFile(url)
  throw new Error(`${source} is not a file of at most ${MAX_IMAGE_BYTES} bytes`)
}
