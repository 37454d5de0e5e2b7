import { isRecord, naming, type Revision, Revisions, sinceOf, withoutRepeats } from '@agentdir/kit'
import { type Context, type Element, h, omit, type Session } from 'koishi'
import { type Channel, channelKey } from '../koishi/channel'
import type { Log } from '../koishi/log'
import type { Ledger } from '../ledger/ledger'
import type { CallRecord, LedgerRecord } from '../ledger/records'
import { textOf } from '../ledger/transcript'
import type { Recorder } from '../turn/recorder'
import type { Turn } from '../turn/turn'
import type { Turns } from '../turn/turns'

/** The tools whose output quotes past messages. */
const CHAT_READERS = ['searchChat', 'history']
/** How a line of the ledger shows that its turn read messages or their files. */
const READS = ['"uri":"asset:', ...CHAT_READERS.map((tool) => `"tool":"${tool}"`)]
const NO_LOOKS = { mentions: undefined, pictures: undefined }

interface Parts {
  dataDir: string
  ledger: Ledger
  recorder: Recorder
  turns: Turns
  log: Log
}

/** The text of a message as the reply policy reads it. */
export function typedText(elements: Element[]): string {
  return h
    .select(elements, 'text')
    .map(({ attrs }) => attrs.content)
    .join(' ')
}

/** Whether a message mentions the bot and holds nothing else, not even a quote. */
export function isBareMention(elements: Element[], selfId: string, session?: Session): boolean {
  const parts = elements.filter(({ type, attrs }) => type !== 'text' || attrs.content.trim())
  const isOnlyMention = parts.every(({ type, attrs }) => type === 'at' && attrs.id === selfId)
  return parts.length > 0 && isOnlyMention && !session?.event.message?.quote
}

/** Follows what members recall and edit: stops the turns that are left, and mends the ledger. */
export class Recalls {
  readonly revisions: Revisions<Element>

  constructor(
    ctx: Context,
    private readonly parts: Parts,
  ) {
    this.revisions = new Revisions(
      parts.dataDir,
      (batch) => this.store(batch),
      (error) => parts.log.unexpected('cannot remove a recalled or edited message', error),
    )
    const hear = ({ event }: Session): void => {
      if (this.revisions.hear(event).length === 0) return
      for (const turn of parts.turns.list()) this.stopIfUnasked(turn)
    }
    ctx.on('internal/session', hear)
    ctx.on('send', hear)
  }

  /** Stops a turn of the model if all the messages that it answers were recalled. */
  stopIfUnasked(turn: Turn): void {
    if (turn.options.origin !== 'message' || turn.stopReason) return
    if (!turn.askedBy.every((id) => this.isRecalled(turn.channel, id))) return
    turn.recalled = true
    turn.stop('stopped')
  }

  /** The record with its messages as they now stand. `fit` gives what to put for an old text. */
  revise(
    record: LedgerRecord,
    fit: (text: string, old: string) => string = (text) => text,
  ): LedgerRecord {
    const revised = <Message extends { id?: string; text: string }>(
      message: Message,
      read: (elements: Element[]) => string,
    ): Message => {
      const revision = this.revisions.of(record.channel, message.id)
      if (!revision) return message
      return { ...message, ...NO_LOOKS, text: fit(read(revision.elements ?? []), message.text) }
    }
    if (record.kind === 'decision') {
      const message = revised(record.message, typedText)
      if (message === record.message) return record
      // A judge's reason may repeat the message.
      const judgement = record.judgement && { ...record.judgement, why: undefined }
      return { ...record, ...NO_LOOKS, written: undefined, message, judgement }
    }
    if (record.kind !== 'turn' || !record.messages) return record
    const messages = record.messages.map((message) => revised(message, textOf))
    if (messages[0] === record.messages[0]) return { ...record, messages }
    return {
      ...record,
      messages,
      calls: record.origin === 'trigger' ? record.calls.map(withoutMessage) : record.calls,
      decision: record.decision && { ...record.decision, why: undefined },
    }
  }

  isRecalled(channel: Channel, messageId: string | undefined): boolean {
    return this.revisions.isRecalled(channel, messageId)
  }

  private async store(batch: Revision<Element>[]): Promise<void> {
    const hooks = this.parts.turns.hooks.all.map(async (it) => it.revised?.(batch))
    await Promise.all([this.mendLedger(batch).then(() => this.forgetReads(batch)), ...hooks])
    await this.parts.recorder.redraft()
  }

  /** A call does not say which messages it read, so all that was read of them since then goes. */
  private async forgetReads(batch: Revision<Element>[]): Promise<void> {
    const { ledger, turns } = this.parts
    const recalls = batch.filter(({ elements }) => !elements)
    if (recalls.length === 0) return
    function forget({ channel, calls }: Pick<Turn, 'channel' | 'calls'>): void {
      const since = sinceOf(
        recalls.filter(({ place }) => channelKey(place) === channelKey(channel)),
      )
      forgetAmong(calls, since)
    }
    turns.list().forEach(forget)
    const sieve = (bytes: Buffer): boolean => READS.some((needle) => bytes.includes(needle))
    await ledger.rewrite({ since: sinceOf(recalls), sieve }, (record) => {
      if (record.kind === 'turn') forget(record)
      return record
    })
  }

  private async mendLedger(batch: Revision<Element>[]): Promise<void> {
    const { ledger, turns } = this.parts
    const since = sinceOf(batch)
    const recalled = new Map<string, string[]>()
    const wordsIn = (channel: Channel): string[] => recalled.get(channelKey(channel)) ?? []

    const sieve = naming(batch.map(({ messageId }) => messageId))
    await ledger.rewrite({ since, sieve }, (record, fit) => {
      if (record.kind === 'decision' && record.speak) {
        const words =
          this.isRecalled(record.channel, record.message.id) && record.message.text.trim()
        if (words) recalled.set(channelKey(record.channel), [...wordsIn(record.channel), words])
      }
      return this.revise(record, fit)
    })
    if (recalled.size === 0) return

    // What was answered may have been a request, which the output of calls lists.
    for (const { calls, channel } of turns.list()) {
      for (const call of calls) call.output = withoutRepeats(call.output, wordsIn(channel))
    }
    await ledger.rewrite({ since, sieve: (bytes) => bytes.includes('"calls":[{') }, (record) =>
      record.kind === 'turn'
        ? { ...record, calls: withoutRepeats(record.calls, wordsIn(record.channel)) }
        : record,
    )
  }
}

/** A trigger's script has the message's words among its inputs. */
function withoutMessage(call: CallRecord): CallRecord {
  const { input } = call
  return isRecord(input) ? { ...call, input: omit(input, ['text', 'match', 'groups']) } : call
}

function forgetAmong(calls: CallRecord[], since: number): void {
  for (const call of calls) {
    const isOfAsset = call.tool === 'read' && /^asset:/.test(Object(call.input).uri)
    const isRead = isOfAsset || CHAT_READERS.includes(call.tool)
    if (isRead && call.output && call.at >= since) call.output = '-'
    forgetAmong(call.calls, since)
  }
}
