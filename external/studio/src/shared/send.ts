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

/** Rejects with a `SessionError` if the platform refuses it, where Koishi would only log that. */
export async function sendFile(session: Session, file: NamedFile): Promise<void> {
  const { name, mediaType, bytes } = file
  // OneBot reads the name from `title`, and Discord from `file`.
  const element = h.file(bytes, mediaType, { title: name, file: name })
  try {
    await session.bot.sendMessage(session.channelId ?? '', element, session.event.referrer, {
      session,
    })
  } catch (error) {
    session.app.logger('agentdir-studio').warn('%s was not sent: %s', name, error)
    throw new SessionError('studio.files.unsent', { name })
  }
}
