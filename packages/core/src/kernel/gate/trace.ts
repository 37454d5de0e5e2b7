import { messageOf } from '@agentdir/kit'
import type { CallRecord } from '../ledger/records'
import type { Turn } from '../turn/turn'
import { Refusal } from '../util/tool-errors'
import { InvalidInput } from './validate'

/** A turn holds its records until it ends. The ledger shortens them further, after redacting. */
const KEPT_CHARS = 4096

export function beginCall(
  turn: Turn,
  under: CallRecord[],
  tool: string,
  input: unknown,
): CallRecord {
  const text = JSON.stringify(input) ?? ''
  const kept = text.length > KEPT_CHARS ? copyOfStart(text) : input
  const at = turn.now()
  const call: CallRecord = {
    tool,
    input: kept,
    at,
    ms: 0,
    outcome: 'unfinished',
    output: '',
    calls: [],
  }
  if (turn.caller?.id !== turn.options.caller?.id) call.caller = turn.caller
  under.push(call)
  turn.noteChange()
  return call
}

export function endCall(
  turn: Turn,
  call: CallRecord,
  outcome: CallRecord['outcome'],
  output: string,
): void {
  Object.assign(call, { outcome, output: copyOfStart(output), ms: turn.now() - call.at })
  turn.noteChange()
}

export function failCall(turn: Turn, call: CallRecord, error: unknown): void {
  if (error instanceof Refusal) call.problem = error.problem
  if (error instanceof InvalidInput) call.problem = 'bad-input'
  endCall(turn, call, error instanceof Refusal ? 'refused' : 'failed', messageOf(error))
}

/** A call by the model that never came to the gate. */
export function noteStrayCall(
  turn: Turn,
  { tool, input, problem }: Pick<CallRecord, 'tool' | 'input' | 'problem'>,
  error: string,
): void {
  const call = Object.assign(beginCall(turn, turn.calls, tool, input), { problem })
  endCall(turn, call, 'failed', error)
}

/** A slice would keep the whole of a long string in memory. */
function copyOfStart(text: string): string {
  return text.length > KEPT_CHARS ? Buffer.from(text.slice(0, KEPT_CHARS)).toString() : text
}
