import { type Context, h, type Session } from 'koishi'
import { readAttachment } from '../shared/attachment'
import { picture, sendFile, takesFiles } from '../shared/send'
import { fileOf, type OpenSkin, openSkin, saveSkin } from './document'
import { applyOperation } from './operations'
import { importPng } from './png'
import { drawPreview } from './preview'
import { problem } from './problem'
import { copyOf, countChanges, type Skin } from './skin'

/** Editors add colour profiles and layers to a few kilobytes of pixels. */
const MAX_FILE_BYTES = 1024 * 1024

type Action = (session: Session, opened: OpenSkin, args: unknown[]) => Promise<h.Fragment | void>

async function withPreview(text: string, skin: Skin): Promise<h[]> {
  return [...h.parse(text), picture(await drawPreview(skin))]
}

function assertExists({ name, revision }: OpenSkin): void {
  if (revision === 0) throw problem('none', { name })
}

const view: Action = async (session, opened) => {
  assertExists(opened)
  return withPreview(session.text('.caption', opened), opened.skin)
}

const exportFile: Action = async (session, opened) => {
  assertExists(opened)
  const file = fileOf(opened.name, opened.skin)
  const caption = h.parse(session.text(`.${opened.skin.arms}`, opened))
  if (!takesFiles(session)) return [...caption, picture(file.bytes)]
  await sendFile(session, file)
  return caption
}

function paint(ctx: Context): Action {
  return async (session, opened, args) => {
    if (![2, 4, 6].includes(args.length)) return session.text('.incomplete')
    const [face, color, x, y, width = 1, height = 1] = args
    const area = x === undefined ? {} : { x, y, width, height }
    const skin = copyOf(opened.skin)
    applyOperation(skin, { op: 'fill', face, color, ...area })
    if (countChanges(opened.skin, skin) === 0) return session.text('.unchanged')

    const saved = await saveSkin(ctx, session, { ...opened, skin }, args.join(' '))
    return withPreview(session.text('.done', saved), skin)
  }
}

function importFile(ctx: Context): Action {
  return async (session, opened) => {
    const bytes = await readAttachment(session, { maxBytes: MAX_FILE_BYTES })
    const { skin, notes, filled } = importPng(bytes)
    const saved = await saveSkin(ctx, session, { ...opened, skin }, session.text('.summary'))
    const lines = notes.map((note) => session.text(`.${note}`, { filled }))
    return withPreview([session.text('.done', saved), ...lines].join('\n'), skin)
  }
}

function travel(ctx: Context, direction: 'undo' | 'redo'): Action {
  return async (session, { name, revision }) => {
    const { last } = await ctx.agentdir.documents[direction](session, { name, revision })
    const now = await openSkin(ctx, session, name)
    if (now.revision === 0) return session.text('.gone', { name, summary: last.summary })
    return withPreview(session.text('.done', { ...now, summary: last.summary }), now.skin)
  }
}

export function addSkinCommands(ctx: Context): void {
  function add(declaration: string, action: Action, checkArgCount = true): void {
    ctx
      .command(declaration, { captureQuote: false, checkUnknown: true, checkArgCount })
      .option('name', '-n <name:string>')
      .action(async ({ session, options, args = [] }) => {
        if (!session) return
        try {
          return await action(session, await openSkin(ctx, session, options?.name), args)
        } catch (error) {
          if (error instanceof Error && error.name === 'DocumentError') return h.text(error.message)
          throw error
        }
      })
  }

  add('studio.skin', view)
  add(
    'studio.skin.paint [face] [color] [x:natural] [y:natural] [width:posint] [height:posint]',
    paint(ctx),
  )
  add('studio.skin.undo', travel(ctx, 'undo'))
  add('studio.skin.redo', travel(ctx, 'redo'))
  // Koishi counts the attachment among the arguments.
  add('studio.skin.import', importFile(ctx), false)
  add('studio.skin.export', exportFile)
}
