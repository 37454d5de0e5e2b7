import { type Downloaded, messageOf } from '@agentdir/kit'
import { Sandbox } from '@agentdir/sandbox'
import type { Context } from 'koishi'
import { ownSource, SHARED_MODULES } from '../../kernel/code/programs'
import { Log } from '../../kernel/koishi/log'
import type { DrawingFailure, Host } from '../../kernel/turn/host'
import { ToolError } from '../../kernel/util/tool-errors'

/** Code for the sandbox, after which `Date` runs on from another time. */
function shiftDate(start: number): string {
  return `{
    const Real = Date
    const shift = ${start} - Real.now()
    const now = () => Real.now() + shift
    Real.prototype.constructor = globalThis.Date = new Proxy(Real, {
      apply: () => new Real(now()).toString(),
      construct: (_, args, target) => Reflect.construct(Real, args.length ? args : [now()], target),
      get: (_, key) => (key === 'now' ? now : Real[key]),
    })
  }`
}

/** A sandbox whose code sees the test's clock. */
export class ClockedSandbox extends Sandbox {
  constructor(private readonly now: () => number) {
    super({ modules: SHARED_MODULES })
  }

  override run(request: Parameters<Sandbox['run']>[0]): ReturnType<Sandbox['run']> {
    const clock = ownSource('clock', shiftDate(this.now()))
    return super.run({ ...request, scripts: [clock, ...(request.scripts ?? [])] })
  }
}

/** Gives a test the warnings, and keeps them out of the log of a bot that is running. */
export class NotingLog extends Log {
  constructor(
    ctx: Context,
    private readonly note: (text: string) => void,
  ) {
    super(ctx)
  }

  override info(): void {
    // That the agent was loaded is no news to a test.
  }

  override warn(...[key, params]: Parameters<Log['warn']>): void {
    this.note(this.text(`log.${key}`, params))
  }

  override unexpected(what: string, error: unknown): void {
    this.note(`${what}: ${messageOf(error)}`)
  }
}

/** Gives a test's `pages` in the place of the web. */
export function stagedPages(pages: Record<string, string> = {}): (url: URL) => Promise<Downloaded> {
  return async (url) => {
    const isHere = (link: string): boolean =>
      URL.canParse(link) && new URL(link).href.split('#')[0] === url.href
    const [, page] = Object.entries(pages).find(([link]) => isHere(link)) ?? []
    if (page === undefined) throw new ToolError(`the test has no ${url.href} under "pages"`)
    const type = page.trimStart().startsWith('<') ? 'text/html' : 'text/plain'
    return { bytes: Buffer.from(page), url, contentType: `${type}; charset=utf-8` }
  }
}

/** A GIF of one pixel. */
const PICTURE = 'R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7'

/** In the place of an image model, which no test pays for. */
export function stagedDrawing(failure?: DrawingFailure['failure']): Host['draw'] {
  return async () =>
    failure ? { failure, reason: 'the test says so' } : { bytes: Buffer.from(PICTURE, 'base64') }
}
