import type { Context } from 'koishi'
import type { Point } from '../../blocks/grid'
import type { OperationInput } from '../types'
import {
  type Action,
  type AddCommand,
  boxOf,
  CORNERS,
  plain,
  saveAndShow,
  showResult,
} from './command'

type Reader = (args: unknown[], part: string) => OperationInput

function change(read: Reader): Action {
  return async (invocation) => {
    const { build, args, options, text } = invocation
    const operation = read(args, options.part ?? plain(text('own-part')))
    const edited = await build.run('command', operation)
    return saveAndShow(invocation, edited, [operation.op, ...args].join(' '))
  }
}

const set: Reader = (args, part) => {
  return { op: 'set', at: args.slice(0, 3) as Point, block: String(args[3]), part }
}

const cover =
  (op: 'fill' | 'shell'): Reader =>
  (args, part) => ({ op, ...boxOf(args.slice(0, 6)), block: String(args[6]), part })

const replace: Reader = ([old, block, ...corners], part) => {
  const box = corners.length > 0 ? boxOf(corners) : {}
  return { op: 'replace', ...box, old: String(old), block: String(block), part }
}

const clear: Reader = (args) => ({ op: 'clear', ...boxOf(args) })
const remove: Reader = ([part]) => ({ op: 'clear', part: String(part) })

function travel(ctx: Context, direction: 'undo' | 'redo'): Action {
  return async (invocation) => {
    const { session, build } = invocation
    const guard = { name: build.name, revision: build.revision }
    const { name, revision, last } = await ctx.agentdir.documents[direction](session, guard)
    return showResult(invocation, session.text('.done', { name, revision, summary: last.summary }))
  }
}

export function addChangingCommands(ctx: Context, add: AddCommand): void {
  const placing = [
    add('studio.set <x:integer> <y:integer> <z:integer> <block:string>', change(set)),
    add(`studio.fill ${CORNERS} <block:string>`, change(cover('fill'))),
    add(`studio.shell ${CORNERS} <block:string>`, change(cover('shell'))),
    add('studio.replace <old:string> <block:string> [...corners:integer]', change(replace)),
  ]
  for (const command of placing) command.option('part', '-p <part:string>')

  add(`studio.clear ${CORNERS}`, change(clear))
  add('studio.remove <part:string>', change(remove))
  add('studio.undo', travel(ctx, 'undo'))
  add('studio.redo', travel(ctx, 'redo'))
}
