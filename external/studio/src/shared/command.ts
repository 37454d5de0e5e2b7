import { type Command, type Context, h, type Session, SessionError } from 'koishi'
import { Refusal } from './refusal'

export interface Request {
  session: Session
  args: unknown[]
  /** `name` is the document that `-n` names. */
  options: { name?: string }
}

export interface CommandTraits {
  /** Koishi counts an attachment among the arguments, so such a command can have any number. */
  takesFile?: boolean
}

/** Rethrows a refusal as the error that Koishi makes a command's reply, in the member's language. */
export function toChat(error: unknown): never {
  if (!(error instanceof Refusal) || !error.key) throw error
  throw Object.assign(new SessionError(error.key, error.facts), { message: error.message })
}

/** Koishi's `checkArgCount` would prompt for each missing argument, where one example says more. */
function miscount({ _arguments: declared }: Command, given: number): string | undefined {
  if (given < declared.filter(({ required }) => required).length) return '.incomplete'
  // The key is spelt as in Koishi.
  if (given > declared.length && !declared.at(-1)?.variadic) return 'internal.redunant-arguments'
}

/** The arguments that hold a member's own words. All others are ids, such as a block's or a colour. */
const FREE_TEXT = ['part', 'note']

/** Ids are in half width, whatever the input method gave. */
function narrow({ _arguments: declared }: Command, args: unknown[]): unknown[] {
  return args.map((arg, index) => {
    const { name = '' } = declared[index] ?? declared.at(-1) ?? {}
    return typeof arg === 'string' && !FREE_TEXT.includes(name) ? arg.normalize('NFKC') : arg
  })
}

/** A command on one of the channel's documents, under the operator's rate limit. */
export function addCommand(
  ctx: Context,
  declaration: string,
  action: (request: Request) => Promise<h.Fragment | void>,
  { takesFile }: CommandTraits = {},
): Command {
  const command = ctx.command(declaration, { captureQuote: false, checkUnknown: true })
  return command
    .option('name', '-n <name:string>')
    .action(async ({ session, options = {}, args = [] }) => {
      if (!session) return
      const objection = ctx.agentdir.limitCommand(session)
      if (objection) return objection
      const complaint = takesFile ? undefined : miscount(command, args.length)
      if (complaint) return session.text(complaint)
      try {
        return await action({ session, args: narrow(command, args), options })
      } catch (error) {
        if (error instanceof Error && error.name === 'DocumentError') return h.text(error.message)
        return toChat(error)
      }
    })
}

/** Discord cannot run a command that has subcommands, so each has one more that does the same. */
export function addTwin(ctx: Context, declaration: string): Command {
  const twin = ctx.command(declaration, { captureQuote: false, checkUnknown: true })
  const { name } = twin.parent
  return twin.action(({ session, args, options }) =>
    session?.execute({ name, args, options }, true),
  )
}

export function withPictures(markup: string, pngs: Uint8Array[]): h[] {
  const pictures = pngs.map((png) => h.image(Buffer.from(png), 'image/png'))
  return [...h.parse(markup), ...pictures]
}

/** Answers a change that is made, with pictures of the result if they can be had. */
export async function showChange(
  markup: string,
  draw: () => Promise<Uint8Array[]>,
): Promise<h.Fragment> {
  try {
    return withPictures(markup, await draw())
  } catch (error) {
    // An error in place of the answer would have the member make the change again.
    if (error instanceof Refusal) return markup
    throw error
  }
}
