import { head } from '@agentdir/kit'
import { type Argv, type Context, type Element, h, type Session } from 'koishi'
import type { Ids } from '../../kernel/agents/ids'
import { isAll, meant } from '../../kernel/chat/typing'
import {
  forChatAdmins,
  forMembers,
  forOperators,
  joinLines,
  type Line,
  sameAs,
  sessionOf,
} from '../../kernel/commands/reply'
import { isFromBot } from '../../kernel/koishi/bots'
import type { ChannelDocuments, DocumentParts, Move } from './channel-documents'
import { DocumentError } from './errors'
import { isTextual, pictureOf } from './kinds'
import { clearListing, infoOf, requireEntry } from './listing'
import { actFor, changing, type DocumentCall, moving, readFor } from './people'
import { chooseOffer, publishing } from './publish'
import type { DocumentStore } from './store'
import type { DocumentGuard, DocumentInfo } from './types'

const MAX_SHOWN_CHARS = 1500
const MAX_LINES = 15

type Reply = Promise<Element[]>

/** `agentdir.document` with its subcommands, `.undo`, `.redo` and `.publish`. */
export function registerDocumentCommands(ctx: Context, parts: DocumentParts): void {
  async function respond(argv: Argv, answer: (session: Session) => Reply): Reply {
    const session = sessionOf(argv)
    if (isFromBot(session)) return []
    const refusal = parts.pace.limit(session)
    if (refusal) return refusal
    try {
      return await answer(session)
    } catch (error) {
      if (error instanceof DocumentError) return [h.text(error.message)]
      throw error
    }
  }

  async function change(session: Session, call: DocumentCall<DocumentInfo>): Reply {
    const answer = (info: DocumentInfo): Line => doneLine(session, info)
    return answer(await actFor(parts, session, { ...call, answer }))
  }

  const look = (argv: Argv, view: (session: Session, here: ChannelDocuments) => Reply): Reply =>
    respond(argv, (session) => readFor(parts, session, (here) => view(session, here)))

  const move = (argv: Argv, action: Move, name?: string, revision?: number): Reply =>
    respond(argv, async (session) => {
      const now = await readFor(parts, session, (here) => choose(here, name))
      const guard = { name: now.name, revision: revision ?? now.revision }
      return change(session, moving(action, guard))
    })

  ctx
    .command('agentdir.document [name:string]', forMembers())
    .action((argv, name) =>
      look(argv, (session, here) => (name ? show(session, here, name) : list(session, here))),
    )

  ctx
    .command('agentdir.document.show [name:string]', forMembers())
    .action(sameAs('agentdir.document'))

  ctx
    .command('agentdir.document.history [name:string]', forMembers())
    .action((argv, name) => look(argv, (session, here) => history(session, here, name)))

  ctx
    .command('agentdir.document.set <name:string> <revision:natural> <text:rawtext>', forMembers())
    .action((argv, name, revision, text) =>
      respond(argv, async (session) => {
        if (!name || revision === undefined || !text) return session.i18n('.usage')
        const guard = {
          name: await readFor(parts, session, (here) => nameIn(here, name)),
          revision,
        }
        const call = changing('change', guard, (here) => setText(here, guard, text))
        return change(session, call)
      }),
    )

  ctx
    .command('agentdir.document.delete <name:string>', { ...forChatAdmins(), checkArgCount: true })
    .action((argv, name) => move(argv, 'delete', name))

  for (const action of ['undo', 'redo'] as const) {
    ctx
      .command(`agentdir.${action} [name:string] [revision:natural]`, forMembers())
      .action((argv, name, revision) => move(argv, action, name, revision))
  }

  ctx
    .command('agentdir.publish [name:string] [revision:natural]', forMembers())
    .action((argv, name, revision) =>
      respond(argv, async (session) => {
        const offer = await readFor(parts, session, async (here) =>
          chooseOffer(await here.listing(), here.turn.now(), {
            name: name && (await nameIn(here, name)),
            revision,
          }),
        )
        await actFor(parts, session, publishing(offer))
        return []
      }),
    )
}

/** The name of the document that a member means. A new name stays as it was typed. */
async function nameIn(here: ChannelDocuments, typed: string): Promise<string> {
  const known = (await here.listing()).entries.map(({ name }) => name)
  const name = meant(typed, known)
  return known.includes(name) ? name : typed
}

/** The named document, or else the one that changed last. */
async function choose(here: ChannelDocuments, name: string | undefined): Promise<DocumentInfo> {
  const listing = await here.listing()
  const entry =
    name === undefined ? listing.entries[0] : requireEntry(listing, await nameIn(here, name))
  if (!entry) throw new DocumentError('none')
  return infoOf(entry)
}

async function list(session: Session, here: ChannelDocuments): Reply {
  const documents = await here.list()
  if (documents.length === 0) throw new DocumentError('none')
  return joinLines(documents.map((info) => infoLine(session, info)))
}

async function show(session: Session, here: ChannelDocuments, typed: string): Reply {
  const { name } = await choose(here, typed)
  const found = await here.read(name)
  if (!found) throw new DocumentError('undone', { name })
  const heading = infoLine(session, found)
  if (!isTextual(found.kind)) {
    const kind = here.parts.kinds.require(found.kind)
    return [...heading, ...(await pictureOf(kind, found, here.turn.channel))]
  }
  const text = found.content.toString()
  const cut = text.length > MAX_SHOWN_CHARS ? session.i18n('agentdir.post-cut', [text.length]) : []
  return joinLines([heading, [h.text(head(text, MAX_SHOWN_CHARS)), ...cut]])
}

async function history(session: Session, here: ChannelDocuments, name: string | undefined): Reply {
  const info = await choose(here, name)
  const lines = (await here.timeline(info.name)).map(({ revision, by, summary, undone }) =>
    session.i18n(undone ? '.undone' : '.step', { revision, who: by.name, summary: summary || '-' }),
  )
  return joinLines([infoLine(session, info), ...lines])
}

async function setText(
  here: ChannelDocuments,
  guard: DocumentGuard,
  text: string,
): Promise<DocumentInfo> {
  const known = (await here.list()).find(({ name }) => name === guard.name)
  const kind = known?.kind === 'json' ? 'json' : 'text'
  return here.change({ ...guard, kind, content: Buffer.from(text), summary: text })
}

function infoLine(session: Session, { name, kind, revision, last }: DocumentInfo): Line {
  return session.i18n('agentdir.documents.info', { name, kind, revision, who: last.by.name })
}

function doneLine(session: Session, { name, revision, last }: DocumentInfo): Line {
  const params = { name, revision, summary: last.summary || '-' }
  return session.i18n(`agentdir.documents.done-${last.action}`, params)
}

/** `agentdir.document.usage` and `.clear`. They reach every chat, and agents that are gone. */
export function registerStorageCommands(ctx: Context, documents: DocumentStore, ids: Ids): void {
  ctx
    .command('agentdir.document.usage', forOperators())
    .action((argv) => usage(sessionOf(argv), documents, ids))
  ctx
    .command('agentdir.document.clear [agent:string] [channel:string]', forOperators())
    .action((argv, agent, channel) => clear(sessionOf(argv), documents, ids, agent, channel))
}

async function usage(session: Session, documents: DocumentStore, ids: Ids): Reply {
  const usages = await documents.usages()
  if (usages.length === 0) return session.i18n('.none')
  const lines = usages
    .slice(0, MAX_LINES)
    .map(({ agent, channel, stored }) =>
      session.i18n('.line', { agent: ids.nameOf(agent), channel, size: Math.ceil(stored / 1024) }),
    )
  const count = usages.length - lines.length
  return joinLines(count > 0 ? [...lines, session.i18n('.more', { count })] : lines)
}

async function clear(
  session: Session,
  documents: DocumentStore,
  ids: Ids,
  typedAgent = '',
  typedChannel = '',
): Reply {
  const usages = await documents.usages()
  const known = usages.flatMap(({ agent, channel }) => [ids.nameOf(agent), channel])
  const [agent, channel] = [typedAgent, typedChannel].map((typed) => meant(typed, known))
  const chosen = usages.filter(
    (it) => ids.nameOf(it.agent) === agent && (isAll(typedChannel) || it.channel === channel),
  )
  if (chosen.length === 0) return session.i18n('.which')
  let count = 0
  for (const owner of chosen) count += await documents.update(owner, clearListing)
  return session.i18n('.done', { count })
}
