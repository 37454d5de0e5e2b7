import type { LedgerRow } from 'koishi-plugin-agentdir'
import { textsOf } from '../shared/texts'

/** Who or what began a row: "Ann", "Schedule", "Reminder · Ann" or "Trigger ip · Ann". */
export function causeOf({ origin = 'message', task, said, who }: LedgerRow): string {
  const kind = textsOf('ledger')(`origin.${origin}`)
  if (!task) return who ?? kind
  // Without a message, the task is what the row says.
  return [task === said ? kind : `${kind} ${task}`, who].filter(Boolean).join(' · ')
}
