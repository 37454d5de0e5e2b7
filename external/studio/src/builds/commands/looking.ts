import { type Context, h, type Session } from 'koishi'
import { DEFAULT_ANGLE } from '../../render/angles'
import { addTwin, withPictures } from '../../shared/command'
import { checkAngles } from '../arguments'
import { formatBox, sizeOf } from '../boxes'
import { LIMITS } from '../limits'
import { largest } from '../parts'
import { drawAngles, filmTour } from '../workshop'
import type { Action, AddCommand } from './command'

const PARTS_SHOWN = 25
const BLOCKS_SHOWN = 30

const view: Action = async ({ build, args, options, text }) => {
  const angles = args.length > 0 ? checkAngles(args) : [DEFAULT_ANGLE]
  const { blocks } = await build.run('overview')
  const pictures = await drawAngles(build, angles, { part: options.part, showMarks: true })
  return withPictures(text('caption', { ...build, blocks }), pictures)
}

const tour: Action = async ({ build, text }) => {
  const { blocks } = await build.run('overview')
  const gif = h.image(Buffer.from(await filmTour(build, LIMITS.tourMs.person)), 'image/gif')
  return [...h.parse(text('caption', { ...build, blocks })), gif]
}

const listParts: Action = async ({ session, build, text }) => {
  const { blocks, bounds, parts } = await build.run('overview')
  if (!bounds) return text('errors.empty')
  const more = parts.length - PARTS_SHOWN
  return [
    text('caption', { ...build, blocks }),
    session.text('.plot', { size: sizeOf(bounds).join('×'), box: formatBox(bounds) }),
    ...largest(parts, PARTS_SHOWN).map((part) =>
      session.text('.part', { ...part, box: formatBox(part.box) }),
    ),
    ...(more > 0 ? [text('more', { more })] : []),
  ].join('\n')
}

async function listBlocks(session: Session, words: string): Promise<string> {
  const { searchBlocks } = await import('../../blocks')
  const ids = searchBlocks(words.normalize('NFKC')).map(({ id }) => id)
  if (ids.length === 0) return session.text('.none')
  const more = ids.length - BLOCKS_SHOWN
  const rest = more > 0 ? [session.text('studio.builds.more', { more })] : []
  return [ids.slice(0, BLOCKS_SHOWN).join(', '), ...rest].join('\n')
}

export function addLookingCommands(ctx: Context, add: AddCommand): void {
  ctx.command('studio').action(({ session }) => {
    if (session) return ctx.agentdir.limitCommand(session) ?? session.text('.guide')
  })
  addTwin(ctx, 'studio.guide')
  add('studio.view [...angles:string]', view).option('part', '-p <part:string>')
  add('studio.tour', tour)
  add('studio.parts', listParts)
  ctx.command('studio.blocks <words:text>').action(({ session }, words = '') => {
    if (session) return ctx.agentdir.limitCommand(session) ?? listBlocks(session, words)
  })
}
