import { randomUUID } from 'node:crypto'
import type { ServerResponse } from 'node:http'
import { Writable } from 'node:stream'
import { messageOf } from '@agentdir/kit'
import type {} from '@koishijs/plugin-server'
import { type Context, Time } from 'koishi'
import type { Locale } from './protocol'
import { Refusal } from './refusal'

const PATH = '/agentdir-backup'
const TICKET_MS = Time.minute

/** What the writer of a backup is given. */
export interface BackupRequest {
  /** Gives the stream for a file of this name. */
  open(name: string): WritableStream
  signal: AbortSignal
  locale: string
}

declare module 'koishi' {
  interface Events {
    /** `agentdir start` answers, since it knows the bot's folder. The writer tells what it left out. */
    'agentdir-console/backup-writer'(): (request: BackupRequest) => Promise<string[]>
  }
}

export interface BackupState {
  isOffered: boolean
  isRunning: boolean
  /** How the latest one ended. */
  last?: { gaps?: string[]; error?: string }
}

/**
 * Sends backups as downloads, which can be far larger than the socket's messages. A download carries
 * no login, so an operator asks on the socket for an address that works once.
 */
export class Backups {
  private ticket?: { id: string; locale: Locale; until: number }
  private isRunning = false
  private last: BackupState['last']

  constructor(private readonly ctx: Context) {
    ctx.inject(['server'], ({ server }) => {
      server.get(`${PATH}/:id`, async (http) => {
        const { ticket } = this
        if (!ticket || ticket.id !== http.params.id || Date.now() > ticket.until) {
          http.status = 403
          http.body = new Refusal('backup-expired').localize(
            http.acceptsLanguages('en-US', 'zh-CN') || 'en-US',
          )
          return
        }
        this.ticket = undefined
        http.respond = false
        // The console serves its own page wherever nothing else has set a body.
        http.body = 'sent'
        http.remove('Content-Length')
        await this.send(http.res, ticket.locale)
      })
    })
  }

  state(): BackupState {
    const isOffered = Boolean(this.ctx.bail('agentdir-console/backup-writer'))
    return { isOffered, isRunning: this.isRunning, last: this.last }
  }

  /** The address of one download. */
  offer(locale: Locale): string {
    if (!this.state().isOffered) throw new Refusal('no-backup')
    if (this.isRunning) throw new Refusal('backup-running')
    this.ticket = { id: randomUUID(), locale, until: Date.now() + TICKET_MS }
    return `${PATH}/${this.ticket.id}`
  }

  private async send(response: ServerResponse, locale: Locale): Promise<void> {
    const stop = new AbortController()
    response.once('close', () => stop.abort())
    function open(name: string): WritableStream {
      response.writeHead(200, {
        'Content-Type': 'application/zip',
        'Content-Disposition': `attachment; filename="${name}"`,
        'Cache-Control': 'no-store',
      })
      response.flushHeaders()
      return Writable.toWeb(response)
    }

    this.report(true)
    try {
      const write = this.ctx.bail('agentdir-console/backup-writer')
      this.report(false, { gaps: await write({ open, signal: stop.signal, locale }) })
    } catch (error) {
      // Cut off, so that the browser does not keep half an archive as if it were whole.
      response.destroy()
      this.report(false, { error: messageOf(error) })
    }
  }

  private report(isRunning: boolean, last?: BackupState['last']): void {
    this.isRunning = isRunning
    this.last = last
    this.ctx.emit('agentdir/changed', 'files')
  }
}
