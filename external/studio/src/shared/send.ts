import { h, type Session, SessionError } from 'koishi'

export interface NamedFile {
  name: string
  mediaType: string
  bytes: Buffer
}

/** A PNG for a command to return, alone or beside its text. */
export function picture(png: Buffer): h {
  return h.image(png, 'image/png')
}

/** Official QQ's adapter drops a file without a word. */
export function takesFiles({ platform }: Session): boolean {
  return platform !== 'qq' && platform !== 'qqguild'
}

/** Rejects with a `SessionError` if the platform refuses it, where Koishi would only log that. */
export async function sendFile(session: Session, file: NamedFile): Promise<void> {
  const { name, mediaType, bytes } = file
  if (!takesFiles(session)) throw new SessionError('studio.files.unsupported', { name })
  // Discord's adapter drops <file> as well, but uploads a <video> as a plain attachment.
  const create = session.platform === 'discord' ? h.video : h.file
  // OneBot reads the name from `title`, and Discord from `file`.
  const element = create(bytes, mediaType, { title: name, file: name })
  try {
    await session.bot.sendMessage(session.channelId ?? '', element, session.event.referrer, {
      session,
    })
  } catch (error) {
    session.app.logger('agentdir-studio').warn('%s was not sent: %s', name, error)
    throw new SessionError('studio.files.unsent', { name })
  }
}
