import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { AgentMessage } from '@agentdir/host-api'
import { type Revision, Revisions, sinceOf, withoutRepeats } from '@agentdir/kit'
import { h } from 'koishi'
import type { Host } from '../host'
import { keyOf, type Scope } from '../scope'
import type { History } from '../storage/history'
import { rewriteHistories } from '../storage/rewrite'
import { attachmentsOf } from './attachments'
import type { Received } from './inputs'
import { isReceived } from './view'
import { forgetSpeech } from './voice'

type Change = Revision<h>

/** Keeps the message's place, so that an answer to it still follows something. */
const RECALLED = [h('recalled')]

export function scopeOfRevision({ place: { direct, ...place } }: Change): Scope {
  return { ...place, type: direct ? 'direct' : 'shared' }
}

/** What a member typed, as a plugin would repeat it. Nothing for a message without text. */
export function wordsOf(message: AgentMessage): string[] {
  const texts = isReceived(message) ? h.select(message.data.elements, 'text') : []
  const words = texts
    .map(({ attrs }) => String(attrs.content))
    .join(' ')
    .trim()
  return words ? [words] : []
}

function placeOf(scope: Scope): Change['place'] {
  return { ...scope, direct: scope.type === 'direct' }
}

/** What members have recalled or edited, and what that makes of the messages that are stored. */
export class Recalls {
  readonly revisions: Revisions<h>
  /** Told the folder of each history whose summary held a recalled message. */
  onSummaryLost?: (scope: Scope, folder: string) => void

  constructor(private readonly host: Pick<Host, 'resources' | 'logger'>) {
    const warn = (error: unknown): void =>
      host.logger.warn('a recalled or edited message is still on disk:', error)
    this.revisions = new Revisions(async (batch) => {
      const byChannel = new Map<string, { scope: Scope; changes: Change[] }>()
      for (const change of batch) {
        const scope = scopeOfRevision(change)
        const channel = byChannel.get(keyOf(scope)) ?? { scope, changes: [] }
        byChannel.set(keyOf(scope), channel)
        channel.changes.push(change)
      }
      for (const { scope, changes } of byChannel.values()) {
        await this.store(scope, changes).catch(warn)
      }
    }, warn)
  }

  isRecalled(scope: Scope, message: AgentMessage): boolean {
    return isReceived(message) && this.revisions.isRecalled(placeOf(scope), message.data.messageId)
  }

  /** The message as it now stands. It is the same object if nothing has changed. */
  revise(scope: Scope, message: AgentMessage): AgentMessage {
    if (!isReceived(message)) return message
    const { data } = message
    const own = this.revisions.of(placeOf(scope), data.messageId)
    const quoted = this.revisions.of(placeOf(scope), data.quote?.id)
    if (!own && !quoted) return message

    const revised = { ...data, elements: own ? (own.elements ?? RECALLED) : data.elements }
    if (own && !own.elements) delete revised.quote
    else if (quoted) revised.quote = { ...data.quote, elements: quoted.elements ?? RECALLED }
    return JSON.stringify(revised) === JSON.stringify(data)
      ? message
      : { ...message, data: revised }
  }

  /** Also takes a recalled message out of the tools' results that follow it. */
  reviseHeld(scope: Scope, history: History): void {
    const recalled: string[] = []
    history.revise((message) => {
      if (message.role === 'tool') return withoutRepeats(message, recalled)
      if (this.isRecalled(scope, message)) recalled.push(...wordsOf(message))
      return this.revise(scope, message)
    })
  }

  /** For a message that may have been revised while it was being stored. Gives whether it was. */
  catchUp(scope: Scope, message: Received): boolean {
    if (this.revise(scope, message) === message) return false
    for (const id of [message.data.messageId, message.data.quote?.id]) {
      const revision = this.revisions.of(placeOf(scope), id)
      if (revision) this.revisions.repeat(revision)
    }
    return true
  }

  private async store(scope: Scope, changes: Change[]): Promise<void> {
    const { resources, logger } = this.host
    const { path } = resources.of(scope)
    const spoilt = await rewriteHistories(
      path,
      {
        messageIds: changes.map(({ messageId }) => messageId),
        since: sinceOf(changes),
        idOf: (message) => (isReceived(message) ? message.data.messageId : undefined),
        emptied: (message) =>
          isReceived(message)
            ? { ...message, data: { ...message.data, elements: [], quote: undefined } }
            : message,
        recalledWords: (message) => (this.isRecalled(scope, message) ? wordsOf(message) : []),
        spoilsSummary: (message) =>
          this.isRecalled(scope, message) ||
          (isReceived(message) &&
            this.revisions.isRecalled(placeOf(scope), message.data.quote?.id)),
        revise: async (message) => {
          const revised = this.revise(scope, message)
          if (isReceived(message) && isReceived(revised)) await dropFiles(path, message, revised)
          return revised
        },
      },
      logger,
    )
    for (const folder of spoilt) this.onSummaryLost?.(scope, folder)
    for (const { messageId, elements } of changes)
      if (!elements) await forgetSpeech(path, messageId)
  }
}

/** A file that came inside a message is named after its content, and may be another's too. */
async function dropFiles(channelFolder: string, before: Received, after: Received): Promise<void> {
  const kept = new Set(attachmentsOf(after).map(({ address }) => address))
  for (const { element, address } of attachmentsOf(before)) {
    if (kept.has(address) || address === element.attrs.src) continue
    await rm(join(channelFolder, 'assets', address.replace('asset://', '')), { force: true })
  }
}
