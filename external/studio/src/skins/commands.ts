import type { Context, h, Session } from 'koishi'
import { readAttachment } from '../shared/attachment'
import {
  addCommand,
  addTwin,
  type CommandTraits,
  type Request,
  showChange,
  withPictures,
} from '../shared/command'
import { sendFile } from '../shared/send'
import { clientOf, type JobThread } from '../thread'
import { fileOf, type OpenSkin, openSkin, previewOf, saveSkin } from './document'
import type { SkinJobs } from './jobs'
import { applyOperation } from './operations'
import { problem } from './problem'
import { copyOf, countChanges, type Skin } from './skin'
import { openSheet, pickVariant, pictureOf } from './variants'

/** Editors add colour profiles and layers to a few kilobytes of pixels. */
const MAX_FILE_BYTES = 1024 * 1024

type Action = (session: Session, opened: OpenSkin, args: unknown[]) => Promise<h.Fragment | void>

/** Answers a change with the skin as it now is. */
function showResult(
  thread: JobThread<SkinJobs>,
  session: Session,
  markup: string,
  skin: Skin,
): Promise<h.Fragment> {
  return showChange(markup, async () => [await previewOf(thread, session, skin)])
}

function assertExists({ name, revision }: OpenSkin): void {
  if (revision === 0) throw problem('none', { name })
}

function view(thread: JobThread<SkinJobs>): Action {
  return async (session, opened) => {
    assertExists(opened)
    const png = await previewOf(thread, session, opened.skin)
    return withPictures(session.text('.caption', opened), [png])
  }
}

function exportFile(ctx: Context): Action {
  return async (session, opened) => {
    assertExists(opened)
    const file = await fileOf(opened.name, opened.skin)
    const caption = session.text(`.${opened.skin.arms}`, opened)
    const wasSent = await sendFile(ctx, session, file)
    return wasSent ? caption : withPictures(caption, [file.bytes])
  }
}

function paint(ctx: Context, thread: JobThread<SkinJobs>): Action {
  return async (session, opened, args) => {
    if (![2, 4, 6].includes(args.length)) return session.text('.incomplete')
    const [face, color, x, y, width = 1, height = 1] = args
    const area = x === undefined ? {} : { x, y, width, height }
    const skin = copyOf(opened.skin)
    applyOperation(skin, { op: 'fill', face, color, ...area })
    if (countChanges(opened.skin, skin) === 0) return session.text('.unchanged')

    const saved = await saveSkin(ctx, session, { ...opened, skin }, args.join(' '))
    return showResult(thread, session, session.text('.done', saved), skin)
  }
}

function importFile(ctx: Context, thread: JobThread<SkinJobs>): Action {
  return async (session, opened) => {
    const bytes = await readAttachment(ctx, session, { maxBytes: MAX_FILE_BYTES })
    const { importPng } = await import('./png')
    const { skin, notes, filled } = importPng(bytes)
    const saved = await saveSkin(ctx, session, { ...opened, skin }, session.text('.summary'))
    const lines = notes.map((note) => session.text(`.${note}`, { filled }))
    return showResult(thread, session, [session.text('.done', saved), ...lines].join('\n'), skin)
  }
}

function travel(ctx: Context, thread: JobThread<SkinJobs>, direction: 'undo' | 'redo'): Action {
  return async (session, { name, revision }) => {
    const { last } = await ctx.agentdir.documents[direction](session, { name, revision })
    const now = await openSkin(ctx, session, name)
    if (now.revision === 0) return session.text('.gone', { name, summary: last.summary })
    const markup = session.text('.done', { ...now, summary: last.summary })
    return showResult(thread, session, markup, now.skin)
  }
}

/** Without a number, it shows what there is to pick. */
function pick(ctx: Context, thread: JobThread<SkinJobs>) {
  return async ({ session, args: [number] }: Request): Promise<h.Fragment> => {
    if (typeof number === 'number') {
      const { skin, ...picked } = await pickVariant(ctx, session, number)
      return showResult(thread, session, session.text('.done', { ...picked, number }), skin)
    }
    const sheet = await openSheet(ctx, session)
    const lines = sheet.variants.map(({ label }, index) =>
      session.text('.line', { number: index + 1, label }),
    )
    const caption = [session.text('.caption', { name: sheet.name }), ...lines].join('\n')
    return withPictures(caption, [await pictureOf(thread, clientOf(session), sheet)])
  }
}

export function addSkinCommands(ctx: Context, thread: JobThread<SkinJobs>): void {
  function add(declaration: string, action: Action, traits?: CommandTraits): void {
    const run = async ({ session, options, args }: Request) =>
      action(session, await openSkin(ctx, session, options.name), args)
    addCommand(ctx, declaration, run, traits)
  }

  add('studio.skin', view(thread))
  addTwin(ctx, 'studio.skin.view').option('name', '-n <name:string>')
  add(
    'studio.skin.paint [face] [color] [x:natural] [y:natural] [width:posint] [height:posint]',
    paint(ctx, thread),
  )
  addCommand(ctx, 'studio.skin.pick [number:posint]', pick(ctx, thread)).removeOption('name')
  add('studio.skin.undo', travel(ctx, thread, 'undo'))
  add('studio.skin.redo', travel(ctx, thread, 'redo'))
  add('studio.skin.import', importFile(ctx, thread), { takesFile: true })
  add('studio.skin.export', exportFile(ctx))
}
