import type { Context } from 'koishi'
import { searchBlocks } from '../../blocks'
import { checkAngles } from '../arguments'
import { formatBox, sizeOf } from '../boxes'
import { largest } from '../parts'
import { type Action, type AddCommand, withPictures } from './command'

const PARTS_SHOWN = 25
const BLOCKS_SHOWN = 30

const view: Action = async ({ build, args, options, text }) => {
  const angles = args.length > 0 ? checkAngles(args) : undefined
  const { blocks } = await build.run('overview')
  return withPictures(text('caption', { ...build, blocks }), build, { angles, part: options.part })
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

export function addLookingCommands(ctx: Context, add: AddCommand): void {
  add('studio.view [...angles:string]', view).option('part', '-p <part:string>')
  add('studio.parts', listParts)

  ctx.command('studio.blocks <words:text>').action(({ session }, words = '') => {
    const ids = searchBlocks(words).map(({ id }) => id)
    if (ids.length === 0) return session?.text('.none')
    const more = ids.length - BLOCKS_SHOWN
    const rest = more > 0 ? [session?.text('studio.builds.more', { more })] : []
    return [ids.slice(0, BLOCKS_SHOWN).join(', '), ...rest].join('\n')
  })
}
