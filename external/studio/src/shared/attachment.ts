import { h, type Session, SessionError } from 'koishi'
import { download, refused } from './download'

const TIMEOUT_SECONDS = 15
const INLINE = /^(?:data:[^,]*;base64,|base64:\/\/)/

type Kind = 'img' | 'file'
type Chunks = AsyncIterable<Uint8Array> | Uint8Array[]

export interface Wanted {
  /** Which elements count; both by default. */
  kinds?: Kind[]
  maxBytes: number
}

function findAttachment({ elements, quote }: Session, kinds: Kind[]): h | undefined {
  // The picture inside a QQ face is no attachment.
  const within = (list: h[]): h[] =>
    list.flatMap((element) =>
      element.type === 'face' ? [] : [element, ...within(element.children)],
    )
  const quoted = quote?.elements ?? h.parse(quote?.content ?? '')
  return within([...(elements ?? []), ...quoted]).find(({ type }) =>
    kinds.some((kind) => kind === type),
  )
}

/** OneBot servers often name a file by an id, and give its link when asked. */
async function linkOf(session: Session, { attrs }: h): Promise<string> {
  const { platform, bot, guildId, userId } = session
  const src = String(attrs.src ?? '')
  if (platform !== 'onebot' || !attrs.fileId || /^https?:/.test(src)) return src
  return session.isDirect
    ? bot.internal.getPrivateFileUrl(userId, attrs.fileId)
    : bot.internal.getGroupFileUrl(guildId, attrs.fileId, attrs.busid)
}

async function open(session: Session, link: string, signal: AbortSignal): Promise<Chunks> {
  if (INLINE.test(link)) return [Buffer.from(link.replace(INLINE, ''), 'base64')]
  if (!URL.canParse(link)) throw refused()
  const url = new URL(link)
  if (url.protocol !== 'internal:') return download(session.bot, url, signal)

  // Koishi hands these to the bot that they name, whose `_api` route would call the platform.
  const http = session.bot.ctx.get('http')
  const isOwn = url.href.startsWith(`internal:${session.platform}/${session.selfId}/`)
  if (!http || !isOwn || /\/_api|\.\.|%/.test(url.href)) throw refused()
  return [new Uint8Array((await http.file(url.href)).data)]
}

async function collect(chunks: Chunks, maxBytes: number): Promise<Buffer> {
  const kept: Uint8Array[] = []
  let size = 0
  for await (const chunk of chunks) {
    size += chunk.length
    if (size > maxBytes) throw new SessionError('studio.files.large', { kib: maxBytes / 1024 })
    kept.push(chunk)
  }
  return Buffer.concat(kept)
}

/**
 * The first image or file in a member's message, or else in the one that it quotes. It rejects with
 * a `SessionError`, which Koishi turns into the command's reply. Give the command the option
 * `captureQuote: false`, or the quoted message becomes one of its arguments.
 */
export async function readAttachment(session: Session, wanted: Wanted): Promise<Buffer> {
  const element = findAttachment(session, wanted.kinds ?? ['img', 'file'])
  if (!element) throw new SessionError('studio.files.missing')

  const connections = new AbortController()
  const read = async (): Promise<Buffer> => {
    const link = await linkOf(session, element)
    return collect(await open(session, link, connections.signal), wanted.maxBytes)
  }
  let timer: NodeJS.Timeout | undefined
  const deadline = new Promise<never>((_resolve, reject) => {
    const late = new SessionError('studio.files.late', { seconds: TIMEOUT_SECONDS })
    timer = setTimeout(reject, TIMEOUT_SECONDS * 1000, late)
  })

  try {
    return await Promise.race([read(), deadline])
  } catch (error) {
    if (error instanceof SessionError) throw error
    // The cause can name the operator's servers, so members are not told it.
    session.app.logger('agentdir-studio').warn('an attachment was not loaded: %s', error)
    throw new SessionError('studio.files.failed')
  } finally {
    clearTimeout(timer)
    connections.abort()
  }
}
