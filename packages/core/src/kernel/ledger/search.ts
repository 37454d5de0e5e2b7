import { isNamed } from '../koishi/channel'
import { ledgerRefusal } from '../locales'
import type { LocalizedError } from '../util/localized'
import type { Ledger } from './ledger'
import type { CallRecord, DecisionRecord, LedgerRecord, StopReason, TurnRecord } from './records'
import { CURSOR, endOf, needleOf, scan } from './segments'
import { parseAttachment } from './serialize'

const DEFAULT_LIMIT = 50
const MAX_LIMIT = 500
/** A call's output may have been shortened. */
const COMPARED_CHARS = 60

/**
 * What came of a message or task. `quiet`: the reply policy started no turn. `silent`: a turn ran,
 * and sent nothing. `failed` includes a reply that did not arrive. `refused`: a command or task ended
 * at a call that was not let through. `background`: tokens that were spent outside any turn.
 */
export type LedgerOutcome =
  | 'replied'
  | 'silent'
  | 'quiet'
  | 'failed'
  | 'stopped'
  | 'refused'
  | 'background'
  | 'running'
  | 'waiting'

const EARLY_ENDS = Object.keys({
  aborted: true,
  budget: true,
  declined: true,
  muted: true,
  paused: true,
  'repeated-failure': true,
  'repeated-send': true,
  stopped: true,
  'tool-budget': true,
} satisfies Record<StopReason | 'aborted', true>)

/** For each outcome, texts of which the line of such a record holds at least one. */
const OUTCOME_NEEDLES: Record<LedgerOutcome, string[]> = {
  replied: ['"delivery":"delivered"', '"delivery":"unconfirmed"'],
  silent: ['"delivery":"silent"'],
  quiet: ['"speak":false'],
  failed: ['"outcome":"failed"', '"delivery":"failed"', '"kind":"delivery"'],
  stopped: EARLY_ENDS.map((outcome) => `"outcome":"${outcome}"`),
  refused: ['"outcome":"refused"', '"problem":'],
  background: ['"origin":"background"', '"judgement":'],
  running: ['"state":"running"'],
  waiting: ['"state":"waiting"'],
}

/** A decision to speak has none but for its judge: its message is in the turn that it started or joined. */
export function outcomeOf(record: LedgerRecord): LedgerOutcome | undefined {
  if (record.kind === 'decision') return record.speak ? record.judgement && 'background' : 'quiet'
  if (record.kind === 'delivery') return 'failed'
  if (record.state) return record.state
  if (record.origin === 'background') return 'background'
  if (refusedCallOf(record)) return 'refused'
  if (record.outcome === 'failed' || record.delivery === 'failed') return 'failed'
  if (record.outcome !== 'done') return 'stopped'
  return record.delivery === 'silent' ? 'silent' : 'replied'
}

/** The call that a turn failed over, if that was not let through. Its words are then the turn's error. */
export function refusedCallOf({
  outcome,
  error,
  calls,
}: Pick<TurnRecord, 'outcome' | 'error' | 'calls'>): CallRecord | undefined {
  function among(calls: CallRecord[]): CallRecord[] {
    return calls.flatMap((call) => {
      const isCause = call.output && error?.includes(call.output.slice(0, COMPARED_CHARS))
      return isCause && (call.outcome === 'refused' || call.problem) ? call : among(call.calls)
    })
  }
  return outcome === 'failed' ? among(calls).at(-1) : undefined
}

/** Which part of the ledger to list. */
export interface LedgerQuery {
  agent?: string
  /** A channel's id, alone or as `platform:id`. */
  channel?: string
  outcome?: LedgerOutcome
  /** A page's `older`, for the page that follows it. */
  before?: string
  /** A page's `newer`, for only what has been written since. */
  after?: string
  /** Of records: a turn has a row for each of its messages. The default is 50, and the most is 500. */
  limit?: number
}

export interface RecordPage {
  records: LedgerRecord[]
  older?: string
  newer: string
}

/** A record with what other lines add to it. */
export interface FoundRecord {
  record: TurnRecord | DecisionRecord
  /** In base64, by their index in the turn. */
  images: Map<number, string>
}

/** The last written comes first. It keeps no index, and holds one chunk of a file at a time. */
export async function listRecords(
  ledger: Ledger,
  query: LedgerQuery,
  isListed = (record: LedgerRecord): boolean => outcomeOf(record) !== undefined,
): Promise<RecordPage> {
  checkQuery(query)
  const { before, after, limit = DEFAULT_LIMIT } = query
  const extent = await ledger.extent()
  const newer = endOf(extent)
  const records: LedgerRecord[] = []
  let older: string | undefined

  for await (const { text, cursor } of scan(extent, {
    before,
    after,
    needles: needlesOf(ledger, query),
  })) {
    const record = ledger.parse(text)
    if (!record || !isListed(record) || !matches(record, query)) continue
    if (records.length === limit) return { records, older, newer }
    records.push(record)
    older = cursor
  }
  return { records, newer }
}

/** A turn or a decision. What belongs to a turn is written after it, and so is met first. */
export async function findRecord(ledger: Ledger, id: string): Promise<FoundRecord> {
  if (typeof id !== 'string') throw badValue('id', id)
  const images = new Map<number, string>()
  let lateFailure: Pick<TurnRecord, 'delivery' | 'error'> | undefined

  // One search finds it both as an `id` and as a `turnId`.
  const needles = [[JSON.stringify(id)]]
  for await (const { text } of scan(await ledger.extent(), { needles })) {
    const image = parseAttachment(text)
    if (image) images.set(image.index, image.base64)
    const record = ledger.parse(text)
    if (record?.kind === 'delivery') {
      if (record.turnId === id) lateFailure = { delivery: 'failed', error: record.error }
    } else if (record?.id === id) {
      return { record: { ...record, ...lateFailure }, images }
    }
  }
  throw ledgerRefusal('no-record')
}

function needlesOf({ ids }: Ledger, { agent, channel, outcome }: LedgerQuery): string[][] {
  const needles: string[][] = []
  if (agent) needles.push([needleOf('agent', ids.idOf(agent))])
  // Platforms and ids can both have colons, but what follows the last one ends the id.
  if (channel) needles.push([JSON.stringify(channel.split(':').at(-1)).slice(1)])
  if (outcome) needles.push(OUTCOME_NEEDLES[outcome])
  return needles
}

export function matches(record: LedgerRecord, { agent, channel, outcome }: LedgerQuery): boolean {
  const actual = outcomeOf(record)
  return (
    (!outcome || actual === outcome) &&
    (!agent || record.agent === agent) &&
    (!channel || isNamed(record.channel, channel))
  )
}

function checkQuery(query: LedgerQuery): void {
  for (const name of ['agent', 'channel', 'outcome', 'before', 'after'] as const) {
    if (!['string', 'undefined'].includes(typeof query[name])) throw badValue(name, query[name])
  }
  const { before, after, outcome, limit = DEFAULT_LIMIT } = query
  for (const cursor of [before, after]) {
    if (cursor !== undefined && !CURSOR.test(cursor)) throw badValue('cursor', cursor)
  }
  if (outcome && !Object.hasOwn(OUTCOME_NEEDLES, outcome)) throw badValue('outcome', outcome)
  if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT) throw badValue('limit', limit)
}

export function badValue(name: string, value: unknown): LocalizedError {
  return ledgerRefusal('bad-value', { name, value: String(JSON.stringify(value)) })
}
