import { type Context, type Session, SessionError } from 'koishi'
import type { DocumentFile } from 'koishi-plugin-agentdir'

/**
 * False on a platform that takes no files. Rejects with a `SessionError` if the platform refuses
 * this one, where Koishi would only log that.
 */
export async function sendFile(
  ctx: Context,
  session: Session,
  file: DocumentFile,
): Promise<boolean> {
  const element = ctx.agentdir.documents.fileElement(session.platform, file)
  if (!element) return false
  try {
    await session.bot.sendMessage(session.channelId ?? '', element, session.event.referrer, {
      session,
    })
    return true
  } catch (error) {
    ctx.logger('agentdir-studio').warn('%s was not sent: %s', file.name, error)
    throw new SessionError('studio.files.unsent', { name: file.name })
  }
}
