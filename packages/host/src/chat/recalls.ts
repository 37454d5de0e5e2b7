import { rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { AgentMessage } from '@agentdir/host-api'
import { type Revision, sinceOf, withoutRepeats } from '@agentdir/kit'
import { h } from 'koishi'
import type { Host } from '../host'
import { readsIn, withoutReads } from '../messages/reads'
import { keyOf, type Scope } from '../scope'
import type { History } from '../storage/history'
import { type Rewrite, rewriteHistories } from '../storage/rewrite'
import { speechPath } from '../storage/speech'
import { attachmentsOf } from './attachments'
import type { Received, Sent } from './inputs'
import { isReceived } from './view'

/** Keeps the message's place, so that an answer to it still follows something. */
const RECALLED = [h('recalled')]

interface Where {
  host: Host
  scope: Scope
}

export function scopeOfRevision({ place: { direct, ...place } }: Revision<h>): Scope {
  return { ...place, type: direct ? 'direct' : 'shared' }
}

function isSent(message: AgentMessage): message is Sent {
  return message.role === 'custom' && message.type === 'agentdir-host.sent'
}

/** What has become of a message itself, and of the one that it quotes or is the output of. */
function revisionsOf({ host, scope }: Where, message: AgentMessage): (Revision<h> | undefined)[] {
  const place = { ...scope, direct: scope.type === 'direct' }
  if (isSent(message)) return [undefined, host.revisions.of(place, message.data.command?.messageId)]
  if (!isReceived(message)) return []
  return [message.data.messageId, message.data.quote?.id].map((id) => host.revisions.of(place, id))
}

const isRecall = (revision?: Revision<h>): boolean => revision !== undefined && !revision.elements

export function isRecalled(where: Where, message: AgentMessage): boolean {
  return isRecall(revisionsOf(where, message)[0])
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

/** The message as it now stands. It is the same object if nothing has changed. */
export function revise(where: Where, message: AgentMessage): AgentMessage {
  const [own, quoted] = revisionsOf(where, message)
  if (isSent(message) && quoted) return { ...message, data: { elements: message.data.elements } }
  if (!isReceived(message) || !(own || quoted)) return message
  const { data } = message
  const revised = { ...data, elements: own ? (own.elements ?? RECALLED) : data.elements }
  if (isRecall(own)) delete revised.quote
  else if (quoted) revised.quote = { ...data.quote, elements: quoted.elements ?? RECALLED }
  return JSON.stringify(revised) === JSON.stringify(data) ? message : { ...message, data: revised }
}

/** Also takes a recalled message out of the tools' results that follow it. */
export function reviseInMemory(where: Where, history: History): void {
  const recalled: string[] = []
  const files: string[] = []
  const reads: string[] = []
  history.revise((message) => {
    if (message.role === 'tool') return withoutRepeats(withoutReads(message, reads), recalled)
    files.push(...lostFiles(where, message))
    reads.push(...readsIn(message, files))
    if (isRecalled(where, message)) recalled.push(...wordsOf(message))
    return revise(where, message)
  })
}

/** For a message that may have been revised before it was stored. Gives whether it was. */
export function catchUp(where: Where, message: Received): boolean {
  if (revise(where, message) === message) return false
  for (const revision of revisionsOf(where, message)) {
    if (revision) where.host.revisions.repeat(revision)
  }
  return true
}

/** `onSummaryLost` is told the folder of each history whose summary held a recalled message. */
export async function reviseOnDisk(
  host: Host,
  batch: Revision<h>[],
  onSummaryLost: (scope: Scope, folder: string) => void,
): Promise<void> {
  const byChannel = new Map<string, { scope: Scope; revisions: Revision<h>[] }>()
  for (const revision of batch) {
    const scope = scopeOfRevision(revision)
    const channel = byChannel.get(keyOf(scope)) ?? { scope, revisions: [] }
    byChannel.set(keyOf(scope), channel)
    channel.revisions.push(revision)
  }

  const failures: unknown[] = []
  for (const { scope, revisions } of byChannel.values()) {
    const { path } = host.resources.of(scope)
    try {
      const rewrite = rewriteOf({ host, scope }, revisions)
      const lost = (folder: string): void => onSummaryLost(scope, folder)
      await rewriteHistories(path, { ...rewrite, onSummaryLost: lost }, host.logger)
      for (const { messageId } of revisions.filter(isRecall)) {
        await rm(speechPath(path, messageId), { force: true })
      }
    } catch (error) {
      failures.push(error)
    }
  }
  if (failures.length > 0) throw new AggregateError(failures, failures.join('; '))
}

function rewriteOf(where: Where, revisions: Revision<h>[]): Omit<Rewrite, 'onSummaryLost'> {
  return {
    messageIds: revisions.map(({ messageId }) => messageId),
    since: sinceOf(revisions),
    idOf: (message) => (isReceived(message) ? message.data.messageId : undefined),
    emptied: (message) =>
      isReceived(message)
        ? { ...message, data: { ...message.data, elements: [], quote: undefined } }
        : message,
    recalledWords: (message) => (isRecalled(where, message) ? wordsOf(message) : []),
    spoilsSummary: (message) => revisionsOf(where, message).some(isRecall),
    lostFiles: (message) => lostFiles(where, message),
    revise: (message) => reviseWithFiles(where, message),
  }
}

/** A file that came inside a message is named after its content, and may be another's too. */
function downloadsOf(message: AgentMessage): string[] {
  const attachments = isReceived(message) ? attachmentsOf(message) : []
  return attachments.flatMap(({ element, address }) =>
    address === element.attrs.src ? [] : address,
  )
}

/** The addresses of the downloads that a message loses when it is revised. */
function lostFiles(where: Where, message: AgentMessage): string[] {
  const revised = revise(where, message)
  if (revised === message) return []
  const kept = downloadsOf(revised)
  return downloadsOf(message).filter((address) => !kept.includes(address))
}

/** Deletes what was downloaded for the part of a message that is gone, and gives what is left. */
export async function reviseWithFiles(where: Where, message: AgentMessage): Promise<AgentMessage> {
  for (const address of lostFiles(where, message)) {
    const { path } = where.host.resources.of(where.scope)
    await rm(join(path, 'assets', address.replace('asset://', '')), { force: true })
  }
  return revise(where, message)
}
