import { type Command, h, type Session } from 'koishi'
import type { Angle } from '../../render'
import { picture } from '../../shared/send'
import { ThreadError } from '../../thread'
import { checkBox } from '../arguments'
import { BuildError } from '../errors'
import type { Box } from '../grid'
import type { Edited } from '../jobs'
import { DEFAULT_NAME, drawAngles, type OpenBuild, type Workshop } from '../workshop'

/** Koishi reads `-3` as a number only where an argument is declared as one. */
export const CORNERS =
  '<x1:integer> <y1:integer> <z1:integer> <x2:integer> <y2:integer> <z2:integer>'

export interface Invocation {
  session: Session
  /** The one that `-n` names, or else the last changed. */
  build: OpenBuild
  args: unknown[]
  options: { part?: string; only?: boolean }
  /** One of the texts that the commands share. */
  text(key: string, facts?: object): string
  /** The build as it is after a change. */
  reopen(): Promise<OpenBuild>
}

export type Action = (invocation: Invocation) => Promise<h.Fragment | void>
export type AddCommand = (declaration: string, action: Action) => Command

/** Koishi has made numbers of the six corners, but has not checked their range. */
export const boxOf = (args: unknown[]): Box =>
  checkBox({ from: args.slice(0, 3), to: args.slice(3, 6) })

/** Markup that Koishi's locales have made, as the plain text that a timeline keeps. */
export const plain = (markup: string): string => h.unescape(markup)

export async function withPictures(
  markup: string,
  build: OpenBuild,
  { angles = ['southeast'], part }: { angles?: Angle[]; part?: string } = {},
): Promise<h[]> {
  const pictures = await drawAngles(build, angles, { part, showMarks: true })
  return [...h.parse(markup), ...pictures.map((png) => picture(png))]
}

/** Answers a change with the build as it now is, which can be one without blocks. */
export async function showResult({ reopen }: Invocation, markup: string): Promise<h.Fragment> {
  try {
    return await withPictures(markup, await reopen())
  } catch (error) {
    // The change is made: an error in place of the answer would have the member make it again.
    if (error instanceof BuildError || error instanceof ThreadError) return markup
    throw error
  }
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
  async function invoke(
    session: Session,
    { name, ...options }: Invocation['options'] & { name?: string },
    args: unknown[],
    action: Action,
  ): Promise<h.Fragment | void> {
    const text = (key: string, facts = {}): string => session.text(`studio.builds.${key}`, facts)
    try {
      const chosen = name ?? (await workshop.list(session))[0] ?? DEFAULT_NAME
      const reopen = (): Promise<OpenBuild> => workshop.open(session, chosen)
      return await action({ session, build: await reopen(), args, options, text, reopen })
    } catch (error) {
      if (error instanceof BuildError) return text(`errors.${error.code}`, error.facts)
      if (error instanceof Error && error.name === 'DocumentError') return h.text(error.message)
      throw error
    }
  }

  return (declaration, action) => {
    const required = declaration.split('<').length - 1
    return workshop.ctx
      .command(declaration, { captureQuote: false, checkUnknown: true })
      .option('name', '-n <name:string>')
      .action(({ session, options = {}, args = [] }) => {
        if (!session) return
        const refusal = workshop.ctx.agentdir.limitCommand(session)
        if (refusal) return refusal
        if (args.length < required) return session.text('.incomplete')
        return invoke(session, options, args, action)
      })
  }
}
