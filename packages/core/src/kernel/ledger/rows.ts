import { head, oneLine } from '@agentdir/kit'
import type { Context } from 'koishi'
import type { Channel } from '../koishi/channel'
import { ledgerText } from '../locales'
import type { CallProblem } from '../util/tool-errors'
import { type PictureRef, picturesOfMessage, picturesOfReply } from './looks'
import { type Cost, endingOf, type LedgerRecord, type Tokens, type TurnRecord } from './records'
import { type LedgerOutcome, outcomeOf, refusedCallOf } from './search'

const MAX_EXCERPT_CHARS = 200

/** One line of a list: who said what, and what came of it. */
export interface LedgerRow {
  id: string
  /** What to give to `get`. It is the `id`, except for a later message of a turn and a late failure to send. */
  turnId: string
  at: number
  agent: string
  channel: Channel
  outcome: LedgerOutcome
  /** Why it answered, stayed quiet or ended early, as a sentence. */
  explanation?: string
  /** What the provider's content filter refused, as sentences. */
  moderation?: string
  /** Set if the model chose to say nothing. */
  choseSilence?: true
  /** Set for a later message of a turn. The turn's own row has the reply, the time and the tokens. */
  joined?: true
  /** Why it was `refused`. */
  problem?: CallProblem
  origin?: TurnRecord['origin']
  /** The name of the block that started it, or the start of the reminder's text. */
  task?: string
  /** The name of the member who asked. */
  who?: string
  /** The start of the message; without one, the name of the task or of the first call. */
  said?: string
  /** The start of the last reply. */
  reply?: string
  /** Those of the message and of the replies, for `picture`. Absent if there are none. */
  pictures?: { said: PictureRef[]; reply: PictureRef[] }
  error?: string
  ms?: number
  /** As charged. */
  tokens?: number
  /** Set if the tokens, and so their cost, are an estimate. */
  estimated?: boolean
  cost?: Cost
}

/** A record's own row, after one for each later message of a turn. The latest comes first. */
export function rowsOf(ctx: Context, record: LedgerRecord, locale: string): LedgerRow[] {
  const own = toRow(ctx, record, locale)
  if (record.kind !== 'turn') return [own]
  const { id, agent, channel, outcome, origin } = own
  const isCut = outcome === 'stopped' || outcome === 'failed'
  const explanation = isCut
    ? ledgerText(locale, 'joined-and-lost', { ending: own.explanation ?? '' })
    : ledgerText(locale, 'joined')
  const later = (record.messages ?? []).map((message, index): LedgerRow => {
    const { at = record.at, name, text } = message
    const said = picturesOfMessage(channel, message)
    const shared = { turnId: id, agent, channel, outcome, origin, explanation }
    return {
      ...shared,
      id: `${id}:${index}`,
      at,
      joined: true,
      who: name,
      said: excerpt(text),
      ...(said.length > 0 && { pictures: { said, reply: [] } }),
    }
  })
  return [...later.slice(1).reverse(), own]
}

export function toRow(ctx: Context, record: LedgerRecord, locale: string): LedgerRow {
  const { id, at, agent, channel, caller } = record
  const row = {
    id,
    turnId: id,
    at,
    agent,
    channel,
    outcome: outcomeOf(record) ?? 'replied',
    explanation: withJudge(explain(ctx, record, locale), record),
    who: caller?.name,
    ...picturesOf(record),
  }
  if (record.kind === 'decision') {
    const { message, judgement } = record
    const judged = judgement && { ms: judgement.ms, ...spentOf(judgement.tokens) }
    return { ...row, said: excerpt(message.text), ...judged }
  }
  const error = excerpt(record.error)
  if (record.kind === 'delivery') return { ...row, turnId: record.turnId, error }

  const { origin, messages, task, calls, replies, ms, tokens } = record
  const said = excerpt(messages?.[0]?.text ?? task ?? calls[0]?.tool)
  const reply = excerpt(replies?.at(-1)?.text)
  const moderation = record.moderated
    ?.map((it) => phraseOf(ctx, locale, `moderated.${it}`))
    .join(' ')
  const spent = spentOf(tokens)
  const refused = refusedCallOf(record)
  return {
    ...row,
    moderation,
    origin,
    ...(task && { task: excerpt(task) }),
    said,
    reply,
    ...(refused ? { problem: refused.problem } : { error }),
    ms,
    ...spent,
    ...(record.choseSilence && { choseSilence: true }),
  }
}

function picturesOf(record: LedgerRecord): Pick<LedgerRow, 'pictures'> {
  if (record.kind === 'delivery') return {}
  const isTurn = record.kind === 'turn'
  const said = picturesOfMessage(record.channel, isTurn ? record.messages?.[0] : record)
  const reply = (isTurn && record.replies?.flatMap((it) => picturesOfReply(record, it))) || []
  return said.length + reply.length > 0 ? { pictures: { said, reply } } : {}
}

function spentOf({ charged, estimated, cost }: Tokens): Partial<LedgerRow> {
  return { tokens: charged, ...(estimated && { estimated }), ...(cost && { cost }) }
}

/** Adds what the judge said, or why it said nothing. */
function withJudge(explanation: string | undefined, record: LedgerRecord): string | undefined {
  if (record.kind === 'delivery') return explanation
  const judged = record.kind === 'turn' ? record.decision : record.judgement
  const words = judged?.why ?? (record.kind === 'decision' && record.judgement?.error)
  return explanation && words ? `${explanation} (${excerpt(words)})` : explanation
}

function phraseOf(ctx: Context, locale: string, key: string): string {
  return ctx.i18n
    .render([locale], [`agentdir.${key}`], {})
    .map(({ attrs }) => attrs.content)
    .join('')
}

/** In the words of `agentdir.why`. */
function explain(ctx: Context, record: LedgerRecord, locale: string): string | undefined {
  const phrase = (key: string): string => phraseOf(ctx, locale, key)
  const because = (key: string, reason: string): string =>
    ledgerText(locale, key, { reason: phrase(`reasons.${reason}`) })

  if (record.kind === 'decision' && record.speak && record.judgement)
    return ledgerText(locale, 'judged')
  if (record.kind === 'decision') return because(record.speak ? 'answered' : 'quiet', record.reason)
  if (record.kind === 'delivery' || record.delivery === 'failed') {
    return ledgerText(locale, 'undelivered')
  }
  if (record.state) return ledgerText(locale, record.state)
  if (record.origin === 'background') return ledgerText(locale, 'background')
  const refused = refusedCallOf(record)
  if (refused) return ledgerText(locale, 'refused', { tool: refused.tool })
  if (record.outcome === 'done' && !record.choseSilence)
    return record.decision && because('answered', record.decision.reason)
  return ledgerText(locale, 'ended', { outcome: phrase(`outcomes.${endingOf(record)}`) })
}

function excerpt(text: string | undefined): string | undefined {
  return text && head(oneLine(text), MAX_EXCERPT_CHARS)
}
