import type { CallRecord } from '../../kernel/ledger/records'

/** One thing that happened in a conversation. */
export type Happening =
  | { kind: 'message'; from: string; text: string }
  /** `scripted`: the words are the test's own, where a model would have written them. */
  | { kind: 'reply'; text: string; scripted: boolean }
  | { kind: 'call'; call: CallRecord; scripted: boolean }
  | { kind: 'wait'; until: string }
  | { kind: 'schedule'; name: string; error?: string }
  /** Why the agent did not answer, or what the operator's log would have said. */
  | { kind: 'note'; text: string }

/** What came of one step. */
export interface Scene {
  happenings: Happening[]
  /** The tools that were waiting for a new confirmation when it ended. */
  questions: string[]
  /** Those that came with the scripted model's results, as `#2 Bob: a tower`. */
  newRequests: string[]
  /** Of a script or code that ran alone. */
  result?: { outcome: CallRecord['outcome']; output: string }
  /** Whether the model was asked to answer a message, in a step that scripts none. */
  unscripted?: boolean
  /** The index of the first of the model's scripted steps that never ran. */
  unused?: number
}

export function only<Kind extends Happening['kind']>(
  { happenings }: Scene,
  kind: Kind,
): Extract<Happening, { kind: Kind }>[] {
  return happenings.filter((it): it is Extract<Happening, { kind: Kind }> => it.kind === kind)
}

/** Calls, each followed by those made under it. */
export function flatten(calls: CallRecord[]): CallRecord[] {
  return calls.flatMap((call) => [call, ...flatten(call.calls)])
}
