import { head } from '@agentdir/kit'
import { type Argv, type Context, type Element, h, type Session } from 'koishi'
import { isFromBot } from '../../kernel/koishi/bots'
import type { Desk, Move } from './desk'
import { DocumentError } from './errors'
import { isTextual } from './kinds'
import { actFor, changing, readFor } from './people'
import { pictureOf } from './posting'
import { chooseOffer, publishing } from './publish'
import { infoOf, requireEntry } from './shelf'
import type { DocumentGuard, DocumentInfo } from './types'
import type { Engine } from '../../kernel/kernel'
import { forChatAdmins, forMembers, joinLines, type Line, sessionOf } from '../../kernel/commands/reply'

const MAX_SHOWN_CHARS = 1500

type Answer = Promise<Element[]>

/** `agentdir.document` with its subcommands, `.undo`, `.redo` and `.publish`. */
export function registerDocumentCommands(ctx: Context, engine: Engine): void {
  async function respond(argv: Argv, answer: (session: Session) => Answer): Answer {
    const session = sessionOf(argv)
    if (isFromBot(session)) return []
    const refusal = engine.pace.limit(session)
    if (refusal) return refusal
    try {
      return await answer(session)
    } catch (error) {
      if (error instanceof DocumentError) return [h.text(error.message)]
      throw error
    }
  }

  const look = (argv: Argv, view: (session: Session, desk: Desk) => Answer): Answer =>
    respond(argv, (session) => readFor(engine, session, (desk) => view(session, desk)))

  const move = (argv: Argv, action: Move, name?: string, revision?: number): Answer =>
    respond(argv, async (session) => {
      const now = await readFor(engine, session, (desk) => choose(desk, name))
      const guard = { name: now.name, revision: revision ?? now.revision }
      const deed = changing(action, guard, (desk) => desk.move(action, guard))
      return doneLine(session, await actFor(engine, session, deed))
    })

  ctx
    .command('agentdir.document [name:string]', forMembers())
    .action((argv, name) =>
      look(argv, (session, desk) => (name ? show(session, desk, name) : list(session, desk))),
    )

  ctx
    .command('agentdir.document.history [name:string]', forMembers())
    .action((argv, name) => look(argv, (session, desk) => history(session, desk, name)))

  ctx
    .command('agentdir.document.set <name:string> <revision:natural> <text:rawtext>', forMembers())
    .action((argv, name, revision, text) =>
      respond(argv, async (session) => {
        if (!name || revision === undefined || !text) return session.i18n('.usage')
        const guard = { name, revision }
        const deed = changing('change', guard, (desk) => setText(desk, guard, text))
        return doneLine(session, await actFor(engine, session, deed))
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
        const offer = await readFor(engine, session, async (desk) =>
          chooseOffer(await desk.shelf(), engine.services.now(), { name, revision }),
        )
        await actFor(engine, session, publishing(offer))
        return []
      }),
    )
}

/** The named document, or else the one that changed last. */
async function choose(desk: Desk, name: string | undefined): Promise<DocumentInfo> {
  const shelf = await desk.shelf()
  const entry = name === undefined ? shelf.entries[0] : requireEntry(shelf, name)
  if (!entry) throw new DocumentError('none')
  return infoOf(entry)
}

async function list(session: Session, desk: Desk): Answer {
  const documents = await desk.list()
  if (documents.length === 0) throw new DocumentError('none')
  return joinLines(documents.map((info) => infoLine(session, info)))
}

async function show(session: Session, desk: Desk, name: string): Answer {
  await choose(desk, name)
  const found = await desk.read(name)
  if (!found) throw new DocumentError('undone', { name })
  const heading = infoLine(session, found)
  if (!isTextual(found.kind)) {
    const kind = desk.turn.services.documentKinds.require(found.kind)
    return [...heading, ...(await pictureOf(kind, found, desk.turn.channel))]
  }
  const text = found.content.toString()
  const cut = text.length > MAX_SHOWN_CHARS ? session.i18n('agentdir.post-cut', [text.length]) : []
  return joinLines([heading, [h.text(head(text, MAX_SHOWN_CHARS)), ...cut]])
}

async function history(session: Session, desk: Desk, name: string | undefined): Answer {
  const info = await choose(desk, name)
  const lines = (await desk.timeline(info.name)).map(({ revision, by, summary, undone }) =>
    session.i18n(undone ? '.undone' : '.step', { revision, who: by.name, summary: summary || '-' }),
  )
  return joinLines([infoLine(session, info), ...lines])
}

async function setText(desk: Desk, guard: DocumentGuard, text: string): Promise<DocumentInfo> {
  const known = (await desk.list()).find(({ name }) => name === guard.name)
  const kind = known?.kind === 'json' ? 'json' : 'text'
  return desk.change({ ...guard, kind, content: Buffer.from(text), summary: text })
}

function infoLine(session: Session, { name, kind, revision, last }: DocumentInfo): Line {
  return session.i18n('agentdir.documents.info', { name, kind, revision, who: last.by.name })
}

function doneLine(session: Session, { name, revision, last }: DocumentInfo): Line {
  const params = { name, revision, summary: last.summary || '-' }
  return session.i18n(`agentdir.documents.done-${last.action}`, params)
}
