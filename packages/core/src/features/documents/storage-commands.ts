import type { Context, Element, Session } from 'koishi'
import { forOperators, joinLines, sessionOf } from '../../kernel/commands/reply'
import { clearListing } from './listing'
import type { DocumentStore } from './store'

const MAX_LINES = 15
const EVERY_CHANNEL = 'all'

/** `agentdir.document.usage` and `.clear`. They reach every chat, and agents that are gone. */
export function registerStorageCommands(ctx: Context, documents: DocumentStore): void {
  ctx
    .command('agentdir.document.usage', forOperators())
    .action((argv) => usage(sessionOf(argv), documents))
  ctx
    .command('agentdir.document.clear [agent:string] [channel:string]', forOperators())
    .action((argv, agent, channel) => clear(sessionOf(argv), documents, agent, channel))
}

async function usage(session: Session, documents: DocumentStore): Promise<Element[]> {
  const usages = await documents.usages()
  if (usages.length === 0) return session.i18n('.none')
  const lines = usages
    .slice(0, MAX_LINES)
    .map(({ agent, channel, stored }) =>
      session.i18n('.line', { agent, channel, size: Math.ceil(stored / 1024) }),
    )
  const count = usages.length - lines.length
  return joinLines(count > 0 ? [...lines, session.i18n('.more', { count })] : lines)
}

async function clear(
  session: Session,
  documents: DocumentStore,
  agent?: string,
  channel?: string,
): Promise<Element[]> {
  const chosen = (await documents.usages()).filter(
    (it) => it.agent === agent && (channel === EVERY_CHANNEL || it.channel === channel),
  )
  if (chosen.length === 0) return session.i18n('.which')
  let count = 0
  for (const owner of chosen) count += await documents.update(owner, clearListing)
  return session.i18n('.done', { count })
}
