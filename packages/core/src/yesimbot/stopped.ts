import { isRecord } from '../kernel/util/values'

/** What a host is given as the reason when we end its turn. */
export const STOPPED = 'agentdir stopped this turn'

/** G1 reports a turn that we ended as a failed delivery, though nothing was lost. */
export function isEchoOfStop(record: unknown): boolean {
  const delivery = isRecord(record) ? record.delivery : undefined
  const error = isRecord(delivery) ? delivery.error : undefined
  return isRecord(error) && String(error.message).includes(STOPPED)
}
