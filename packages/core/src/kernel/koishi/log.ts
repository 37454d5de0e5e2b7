import { DiskFaults } from '@agentdir/kit'
import type { Context, Logger } from 'koishi'

type Params = Record<string, string | number | undefined>

/** Speaks to the operator, in the bot's own language, by keys under `agentdir.log`. */
export class Log {
  private readonly logger: Logger
  private isClosed = false
  private readonly diskFaults = new DiskFaults()

  constructor(private readonly ctx: Context) {
    this.logger = ctx.logger('agentdir')
  }

  get locale(): string {
    return this.ctx.i18n.fallback([]).find(Boolean) ?? 'en-US'
  }

  info(key: string, params: Params): void {
    this.logger.info('%s', this.text(`log.${key}`, params))
  }

  warn(key: string, params: Params): void {
    this.logger.warn('%s', this.text(`log.${key}`, params))
  }

  /** An error that nothing foresaw, with its stack. One of the disk is told once while it lasts. */
  unexpected(what: string, error: unknown): void {
    if (!this.diskFaults.isRepeat(what, error)) this.logger.warn('%s:', what, error)
  }

  /** The same for background work. After a stop, that fails for want of the database, as it should. */
  report(what: string, error: unknown): void {
    if (!this.isClosed) this.unexpected(what, error)
  }

  close(): void {
    this.isClosed = true
  }

  /** A text under `agentdir`, without markup. */
  text(key: string, params: Params = {}): string {
    const elements = this.ctx.i18n.render([], [`agentdir.${key}`], params)
    return elements.map((element) => element.toString(true)).join('')
  }
}
