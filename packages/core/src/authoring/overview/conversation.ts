import type { Context } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { type PictureRef, picturesOfMessage, picturesOfReply } from '../../kernel/ledger/looks'
import type { LedgerRecord } from '../../kernel/ledger/records'
import { type LedgerRow, toRow } from '../../kernel/ledger/rows'
import { badValue, type LedgerQuery, listRecords } from '../../kernel/ledger/search'
import { readableAmong } from './readable'

/** Which part of a channel's conversation to give. */
export interface ConversationQuery extends Omit<LedgerQuery, 'outcome'> {
  channel: string
  /** Leaves out what began later than this time. */
  until?: number
}

/** One message in a chat. */
export interface Utterance {
  /** The member. Absent for what was said in the agent's name. */
  who?: string
  text: string
  pictures: PictureRef[]
}

/** A member's message with the decision about it, or a turn with what it said. */
export interface ConversationLine {
  /** When the message came, or the turn ended. */
  at: number
  row: LedgerRow
  /** Only for a member's message: whether the agent took it up. */
  speak?: boolean
  utterances: Utterance[]
}

/** Lines, the last written first, with the cursors of a `LedgerPage`. */
export interface ConversationPage {
  lines: ConversationLine[]
  older?: string
  newer: string
}

export async function readConversation(
  ctx: Context,
  { ledger, known }: Pick<Kernel, 'ledger' | 'known'>,
  query: ConversationQuery,
  locale: string,
): Promise<ConversationPage> {
  const { channel, until = Infinity } = query
  if (!channel) throw badValue('channel', channel)
  if (typeof until !== 'number') throw badValue('until', until)
  const isTalk = (record: LedgerRecord): boolean =>
    record.at <= until && !(record.kind === 'turn' && record.origin === 'background')
  const { records, ...cursors } = await listRecords(ledger, query, isTalk)
  const lines = records.map(readableAmong(records, known)).map((it) => lineOf(ctx, it, locale))
  return { lines, ...cursors }
}

function lineOf(ctx: Context, record: LedgerRecord, locale: string): ConversationLine {
  const { at, channel } = record
  const row = toRow(ctx, record, locale)
  if (record.kind === 'delivery') return { at, row, utterances: [] }
  if (record.kind === 'decision') {
    const { message, speak, caller } = record
    const who = caller?.name ?? message.senderId
    const pictures = picturesOfMessage(channel, record)
    return { at, row, speak, utterances: [{ who, text: message.text, pictures }] }
  }

  const { origin, messages = [], replies = [], ms } = record
  // Any other message has a decision, and so a line of its own.
  const commands = origin === 'command' ? messages : []
  const utterances = [
    ...commands.map(({ name, text }) => ({ who: name, text, pictures: [] })),
    ...replies.map((reply) => ({ text: reply.text, pictures: picturesOfReply(record, reply) })),
  ]
  return { at: at + ms, row, utterances }
}
