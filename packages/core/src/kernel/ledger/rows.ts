import { head } from '@agentdir/kit'
import type { Context } from 'koishi'
import type { Channel } from '../koishi/channel'
import { ledgerText } from '../locales'
import { oneLine } from '../util/values'
import { type Cost, endingOf, type LedgerRecord, type Tokens, type TurnRecord } from './records'
import { type LedgerOutcome, outcomeOf } from './search'

const MAX_EXCERPT_CHARS = 200

/** One line of a list: who said what, and what came of it. */
export interface LedgerRow {
  id: string
  /** What to give to `get`. It is the `id`, except for a late failure to send a turn's reply. */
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
  origin?: TurnRecord['origin']
  /** The name of the member who asked. */
  who?: string
  /** The start of the message; without one, the name of the task or of the first call. */
  said?: string
  /** The start of the last reply. */
  reply?: string
  error?: string
  ms?: number
  /** As charged. */
  tokens?: number
  /** Set if the tokens, and so their cost, are an estimate. */
  estimated?: boolean
  cost?: Cost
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
  return {
    ...row,
    moderation,
    origin,
    said,
    reply,
    error,
    ms,
    ...spent,
    ...(record.choseSilence && { choseSilence: true }),
  }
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

  if (record.kind === 'decision') return because(record.speak ? 'answered' : 'quiet', record.reason)
  if (record.kind === 'delivery' || record.delivery === 'failed') {
    return ledgerText(locale, 'undelivered')
  }
  if (record.outcome === 'done' && !record.choseSilence)
    return record.decision && because('answered', record.decision.reason)
  return ledgerText(locale, 'ended', { outcome: phrase(`outcomes.${endingOf(record)}`) })
}

function excerpt(text: string | undefined): string | undefined {
  return text && head(oneLine(text), MAX_EXCERPT_CHARS)
}
