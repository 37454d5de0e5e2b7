import type { LedgerRecord, StopReason } from './records'

/**
 * What came of a message or task. `quiet`: the reply policy started no turn. `silent`: a turn ran,
 * and sent nothing. `failed` includes a reply that did not arrive.
 */
export type LedgerOutcome = 'replied' | 'silent' | 'quiet' | 'failed' | 'stopped'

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
export const OUTCOME_NEEDLES: Record<LedgerOutcome, string[]> = {
  replied: ['"delivery":"delivered"', '"delivery":"unconfirmed"'],
  silent: ['"delivery":"silent"'],
  quiet: ['"speak":false'],
  failed: ['"outcome":"failed"', '"delivery":"failed"', '"kind":"delivery"'],
  stopped: EARLY_ENDS.map((outcome) => `"outcome":"${outcome}"`),
}

/** Nothing for a decision to speak: its message is in the turn that it started or joined. */
export function outcomeOf(record: LedgerRecord): LedgerOutcome | undefined {
  if (record.kind === 'decision') return record.speak ? undefined : 'quiet'
  if (record.kind === 'delivery') return 'failed'
  if (record.outcome === 'failed' || record.delivery === 'failed') return 'failed'
  if (record.outcome !== 'done') return 'stopped'
  return record.delivery === 'silent' ? 'silent' : 'replied'
}
