import type { Context } from 'koishi'
import type { Box } from '../../blocks/grid'
import { addTwin } from '../../shared/command'
import { formatBox } from '../boxes'
import type { MarkView } from '../types'
import {
  type Action,
  type AddCommand,
  boxOf,
  CORNERS,
  type Invocation,
  plain,
  saveAndShow,
} from './command'

const MAX_NAME_CHARS = 40

function describe({ text }: Invocation, mark: MarkView): string {
  const line = text('mark', { ...mark, target: mark.part ?? formatBox(mark.bounds) })
  const note = mark.note ? text('mark-note', mark) : ''
  return line + note + (mark.only ? text('mark-only') : '')
}

async function addMark(invocation: Invocation, target: string | Box, words: unknown[]) {
  const { session, build, options, text } = invocation
  const edited = await build.run('mark', {
    target,
    by: session.username.slice(0, MAX_NAME_CHARS),
    note: words.join(' ') || undefined,
    only: options.only ?? false,
  })
  const summary = plain(text('marked', edited.mark))
  return saveAndShow(invocation, edited, summary, [describe(invocation, edited.mark)])
}

const markPart: Action = (invocation) =>
  addMark(invocation, String(invocation.args[0]), invocation.args.slice(1))

const markBox: Action = (invocation) =>
  addMark(invocation, boxOf(invocation.args.slice(0, 6)), invocation.args.slice(6))

const listMarks: Action = async (invocation) => {
  const { marks } = await invocation.build.run('overview')
  return marks.map((mark) => describe(invocation, mark)).join('\n') || invocation.text('no-marks')
}

const unmark: Action = async (invocation) => {
  const { build, args, text } = invocation
  const edited = await build.run('unmark', args[0] as number | undefined)
  if (!edited.content) return text('no-marks')
  return saveAndShow(invocation, edited, plain(text('unmarked')))
}

export function addMarkingCommands(ctx: Context, add: AddCommand): void {
  // Not `<note:text>`, which would take a later `--only` for a part of the note.
  const marking = [
    add('studio.mark <part:string> [...note:string]', markPart),
    addTwin(ctx, 'studio.mark.part <part:string> [...note:string]').option(
      'name',
      '-n <name:string>',
    ),
    add(`studio.mark.box ${CORNERS} [...note:string]`, markBox),
  ]
  for (const command of marking) command.option('only', '-o', { type: 'boolean' })
  add('studio.marks', listMarks)
  add('studio.unmark [id:posint]', unmark)
}
