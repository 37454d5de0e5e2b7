import { type Context, h, type Session, SessionError } from 'koishi'

const TIMEOUT_SECONDS = 15
/** The studio's text for each code of a `DownloadError`. */
const TEXTS: Record<string, string> = {
  refused: 'refused',
  'too-large': 'large',
  late: 'late',
  status: 'status',
  redirects: 'redirects',
}

type Kind = 'img' | 'file'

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

/**
 * The first image or file in a member's message, or else in the one that it quotes. It rejects with
 * a `SessionError`, which Koishi turns into the command's reply. Give the command the option
 * `captureQuote: false`, or the quoted message becomes one of its arguments.
 */
export async function readAttachment(
  ctx: Context,
  session: Session,
  { kinds = ['img', 'file'], maxBytes }: Wanted,
): Promise<Buffer> {
  const element = findAttachment(session, kinds)
  if (!element) throw new SessionError('studio.files.missing')

  try {
    const link = await linkOf(session, element)
    return await ctx.agentdir.download(session, link, {
      maxBytes,
      timeoutMs: TIMEOUT_SECONDS * 1000,
    })
  } catch (error) {
    const { name, code, status } = Object(error)
    const text = name === 'DownloadError' && TEXTS[code]
    const params = { status, kib: maxBytes / 1024, seconds: TIMEOUT_SECONDS }
    if (text) throw new SessionError(`studio.files.${text}`, params)
    // The cause can name the operator's servers, so members are not told it.
    ctx.logger('agentdir-studio').warn('an attachment was not loaded: %s', error)
    throw new SessionError('studio.files.failed')
  }
}
