import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import { escapeRegExp, Time } from 'koishi'
import type { Kernel } from '../../kernel/kernel'
import { type Channel, channelKey } from '../../kernel/koishi/channel'
import type { SettingsOf } from '../../kernel/koishi/settings'
import type { LedgerRecord } from '../../kernel/ledger/records'
import { needleOf, SEGMENT_SPAN_MS } from '../../kernel/ledger/segments'
import type { Turn } from '../../kernel/turn/turn'
import { type Sieve, siftFiles } from './sift'
import { bytesOf, type Word } from './spellings'
import type { Span } from './span'

const FORMAT_VERSION = 1
const PARSED_AT_ONCE = 400
const BEGINNING = /^\{"at":(\d+)/

export type PastChatParts = Pick<
  Kernel,
  'config' | 'host' | 'ledger' | 'now' | 'recalls' | 'settings'
>

export interface Said {
  at: number
  /** Absent for the agent's own words. */
  member?: { id: string; name: string }
  text: string
}

export interface Search extends Span {
  words: Word[]
  /** Whether one of the words is enough. */
  anyWord?: boolean
  /** A member's id or a part of their name, or the agent. */
  speaker?: (Word & { id: string }) | 'agent'
  /** Past this many matches, an even sample is kept, and the other lines are not parsed. */
  limit: number
}

export interface Found {
  /** Oldest first. Fewer than `total` if there were too many to hold. */
  messages: Said[]
  /** An estimate whenever it is more than there are `messages`. */
  total: number
  /** Nothing that was said before this time can be found. */
  keptSince: number
}

/**
 * Each channel's talk, read from the ledger. Unlike a host's history, that is there on every host
 * and in folder tests, has secrets redacted, and loses the text of what is recalled.
 */
export class PastChat {
  private readonly clearings: SettingsOf<{ version: number; at: number }>

  constructor(private readonly parts: PastChatParts) {
    this.clearings = parts.settings.open('chat-cleared', 'channels')
  }

  /** Puts all that was said so far out of reach. The operator's ledger keeps it. */
  clear(channel: Channel): Promise<void> {
    const clearing = { version: FORMAT_VERSION, at: this.parts.now() }
    return this.clearings.set(channelKey(channel), clearing)
  }

  async search(turn: Turn, asked: Search, signal: AbortSignal): Promise<Found> {
    const { ledger, recalls } = this.parts
    const horizon = this.horizonOf(turn.channel)
    const search = { ...asked, from: Math.max(asked.from, horizon) }
    const { segments } = await ledger.extent()
    const key = channelKey(turn.channel)
    // The question is not its own answer, and two bots in a group each record a message.
    const seen = new Set(turn.askedBy)
    let messages: Said[] = []
    let [total, stride, met, parsed, filesRead] = [0, 1, 0, 0, 0]

    const recent = segments.filter(({ openedAt }) => openedAt + SEGMENT_SPAN_MS > search.from)
    const sieve = sieveFor(turn.channel, search)
    for await (const lines of siftFiles(recent, sieve, () => met++ % stride === 0)) {
      signal.throwIfAborted()
      filesRead++
      for (const line of lines) {
        if (++parsed % PARSED_AT_ONCE === 0) await nextTurnOfLoop()
        const record = ledger.parse(line)
        if (record?.agent !== turn.agent.name || channelKey(record.channel) !== key) continue
        if (record.at < horizon) continue
        const matching = talkIn(recalls.revise(record), seen).filter((it) => matches(it, search))
        messages.push(...matching)
        total += matching.length * stride
        if (messages.length <= search.limit) continue
        // As much as the files to come will need, if they are like those so far.
        const thinning = Math.floor(recent.length / filesRead) + 1
        messages = messages.filter((_, index) => index % thinning === 0)
        stride *= thinning
      }
    }
    const keptSince = Math.max(horizon, segments.at(-1)?.openedAt ?? turn.now())
    return { messages: messages.sort((a, b) => a.at - b.at), total, keptSince }
  }

  /** Files go whole and late, so retention is applied to the minute here. */
  private horizonOf(channel: Channel): number {
    const { config, host, now } = this.parts
    const days = Math.min(config.ledger.keepDays, host.retentionDays() || Infinity)
    return Math.max(now() - days * Time.day, this.clearings.get(channelKey(channel))?.at ?? 0)
  }
}

/** Lets through every line that can match, and few others. */
function sieveFor({ channelId }: Channel, { words, anyWord, speaker, from, to }: Search): Sieve {
  const spellings = words.map(({ inBytes }) => inBytes.source)
  const channel = escapeRegExp(bytesOf(needleOf('channelId', channelId)))
  const needed = [
    ...(anyWord ? [] : spellings),
    ...(speaker ? [speaker === 'agent' ? '"replies":\\[\\{' : speaker.inBytes.source] : []),
    channel,
  ]
  const leads = anyWord ? spellings : needed.splice(0, 1)
  const patterns = needed.map((source) => new RegExp(source))
  function passes(line: string): boolean {
    const at = Number(BEGINNING.exec(line)?.[1])
    // A turn that began before the span may have spoken in it.
    if (at > to || (at < from && !line.includes('"kind":"turn"'))) return false
    return patterns.every((pattern) => pattern.test(line))
  }
  return { leads: leads.map((source) => new RegExp(source, 'g')), passes }
}

/** What the channel saw of a record, without the messages in `seen`, which it adds to. */
function talkIn(record: LedgerRecord, seen: Set<string | undefined>): Said[] {
  const { at, caller } = record
  function heard({ id, text }: { id?: string; text: string }): Said[] {
    if (!caller || (id && seen.has(id))) return []
    seen.add(id)
    return [{ at, member: { id: caller.id, name: caller.name }, text: text.trim() }]
  }
  if (record.kind === 'decision') return heard(record.message)
  if (record.kind !== 'turn') return []

  const { origin, delivery, ms, messages = [], replies = [] } = record
  const sent = delivery === 'failed' ? [] : replies
  return [
    // Of all messages, only a script's command has no decision.
    ...(origin === 'command' ? messages.flatMap(heard) : []),
    ...sent.map(({ text }) => ({ at: at + ms, text })),
  ]
}

function matches({ at, member, text }: Said, search: Search): boolean {
  const { from, to, words, anyWord, speaker } = search
  if (!text || at < from || at > to) return false
  const isThere = ({ inText }: Word): boolean => inText.test(text)
  if (!(anyWord ? words.some(isThere) : words.every(isThere))) return false
  if (!speaker) return true
  if (speaker === 'agent') return !member
  return !!member && (member.id === speaker.id || speaker.inText.test(member.name))
}
