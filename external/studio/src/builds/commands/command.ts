import { type Command, h } from 'koishi'
import type { Box } from '../../blocks/grid'
import { DEFAULT_ANGLE } from '../../render/angles'
import { addCommand, type CommandTraits, type Request, showChange } from '../../shared/command'
import { checkBox } from '../arguments'
import type { Edited } from '../jobs'
import { DEFAULT_NAME, drawAngles, type OpenBuild, type Workshop } from '../workshop'

/** Koishi reads `-3` as a number only where an argument is declared as one. */
export const CORNERS =
  '<x1:integer> <y1:integer> <z1:integer> <x2:integer> <y2:integer> <z2:integer>'

export interface Invocation extends Request {
  /** The one that `-n` names, or else the last changed. */
  build: OpenBuild
  options: Request['options'] & { part?: string; only?: boolean }
  /** One of the texts that the commands share. */
  text(key: string, facts?: object): string
  /** The build as it is after a change. */
  reopen(): Promise<OpenBuild>
}

export type Action = (invocation: Invocation) => Promise<h.Fragment | void>
export type AddCommand = (declaration: string, action: Action, traits?: CommandTraits) => Command

/** Koishi has made numbers of the six corners, but has not checked their range. */
export const boxOf = (corners: unknown[]): Box =>
  checkBox({ from: corners.slice(0, 3), to: corners.slice(3) })

/** Markup that Koishi's locales have made, as the plain text that a timeline keeps. */
export const plain = (markup: string): string => h.unescape(markup)

/** Answers a change with the build as it now is, which can be one without blocks. */
export function showResult({ reopen }: Invocation, markup: string): Promise<h.Fragment> {
  return showChange(markup, async () =>
    drawAngles(await reopen(), [DEFAULT_ANGLE], { showMarks: true }),
  )
}

/** Stores a change, and answers with the new revision, further lines and a picture. */
export async function saveAndShow(
  invocation: Invocation,
  edited: Edited,
  summary: string,
  lines: string[] = [],
): Promise<h.Fragment> {
  const { build, text } = invocation
  if (!edited.content) return text('unchanged')
  const revision = await build.save(edited, summary)
  const caption = text('caption', { name: build.name, revision, blocks: edited.overview.blocks })
  return showResult(invocation, [caption, ...lines].join('\n'))
}

export function commandAdder(workshop: Workshop): AddCommand {
  async function invocationOf(request: Request): Promise<Invocation> {
    const { session, options } = request
    const name = options.name ?? (await workshop.list(session))[0] ?? DEFAULT_NAME
    const reopen = (): Promise<OpenBuild> => workshop.open(session, name)
    const text = (key: string, facts = {}): string => session.text(`studio.builds.${key}`, facts)
    return { ...request, build: await reopen(), text, reopen }
  }

  return (declaration, action, traits) => {
    const run = async (request: Request) => action(await invocationOf(request))
    return addCommand(workshop.ctx, declaration, run, traits)
  }
}
