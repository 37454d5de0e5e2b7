// Records hold ids and the model's markup, which tests and replays need. People are shown names.

import type { KnownChannels } from '../../kernel/bindings/known'
import type { Caller, Channel } from '../../kernel/koishi/channel'
import { parseMarkup } from '../../kernel/koishi/markup'
import type { LedgerRecord, ReplyRecord } from '../../kernel/ledger/records'
import { textOf } from '../../kernel/ledger/transcript'

const MENTION = /@([\w-]+)/g
/** The tags that a model may write. Any other angle bracket in its words is text. */
const TAG = /<(?:at|quote|img)\s[^<>]*>|<\/(?:at|quote)>/g
const PICTURE = '[img]'

/** Gives each record with names for its mentions, and without the marks of pictures that it lists. */
export function readableAmong(
  records: LedgerRecord[],
  known: KnownChannels,
): <Kind extends LedgerRecord>(record: Kind) => Kind {
  const names = new Map<string, string>()
  // Records come newest first, and the newest name wins.
  for (const record of [...records].reverse()) {
    for (const { id, name } of peopleIn(record)) names.set(keyOf(record.channel, id), name)
  }

  return (record) => {
    const { agent, channel } = record
    const own = new Map(peopleIn(record).map(({ id, name }) => [id, name]))
    const nameOf = (id: string): string | undefined =>
      id === channel.selfId
        ? agent
        : (own.get(id) ?? names.get(keyOf(channel, id)) ?? known.memberName(channel, id))
    const read = (text: string, pictures: unknown[] = []): string =>
      withoutMarks(text, pictures.length).replace(MENTION, (_, id) => `@${nameOf(id) ?? id}`)

    if (record.kind === 'decision') {
      const { message, written = message.text, pictures } = record
      return { ...record, message: { ...message, text: read(written, pictures) } }
    }
    if (record.kind !== 'turn') return record
    return {
      ...record,
      messages: record.messages?.map((it) => ({ ...it, text: read(it.text, it.pictures) })),
      replies: record.replies?.map((it) => ({ ...it, text: read(wordsOfReply(it), it.images) })),
    }
  }
}

function wordsOfReply({ text, byModel }: ReplyRecord): string {
  return byModel ? text.replace(TAG, (tag) => textOf(parseMarkup(tag))) : text
}

function withoutMarks(text: string, count: number): string {
  let left = count
  return text.replaceAll(PICTURE, (mark) => (left-- > 0 ? '' : mark)).trim()
}

function peopleIn(record: LedgerRecord): Pick<Caller, 'id' | 'name'>[] {
  const caller = record.caller ? [record.caller] : []
  if (record.kind === 'decision') return [...(record.mentions ?? []), ...caller]
  if (record.kind !== 'turn') return caller
  const mentions = record.messages?.flatMap((it) => it.mentions ?? []) ?? []
  return [...mentions, ...record.joiners, ...caller]
}

function keyOf({ platform, channelId }: Channel, memberId: string): string {
  return JSON.stringify([platform, channelId, memberId])
}
