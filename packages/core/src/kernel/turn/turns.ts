import { type Channel, channelKey, parentKey } from '../koishi/channel'
import type { StopReason, TurnRecord } from '../ledger/records'
import type { Turn } from './turn'

export type Ending = Pick<TurnRecord, 'outcome' | 'error' | 'delivery'>

/** The turns that are running. Each one leaves a record in the ledger. */
export class Turns {
  private readonly running = new Set<Turn>()
  /** Lets an agent's test follow the turns. */
  onBegin?: (turn: Turn) => void

  constructor(private readonly onChange: () => void) {}

  list(): Turn[] {
    return [...this.running]
  }

  begin(turn: Turn): Turn {
    this.running.add(turn)
    turn.services.collaboration.attend(turn)
    this.onBegin?.(turn)
    this.onChange()
    return turn
  }

  finish(turn: Turn, ending: Ending): void {
    if (!this.running.delete(turn)) return
    turn.end()
    this.onChange()
    const { id, options, everJoined: joiners, calls, tokens, services } = turn
    const { attachments, ...said } = turn.transcript.close(id)
    const record: TurnRecord = {
      ...turn.heading(),
      ...said,
      ...ending,
      id,
      kind: 'turn',
      origin: options.origin,
      decision: options.decision,
      task: options.task?.name,
      joiners,
      ms: services.now() - turn.startedAt,
      outcome: turn.stopReason ?? ending.outcome,
      calls,
      tokens,
    }
    services.ledger.write(record, attachments)
  }

  /** False if no such turn is running. */
  stop(id: string): boolean {
    return this.stopWhere((turn) => turn.id === id, 'stopped') > 0
  }

  /** Stops what runs in a channel and its threads, and returns how many turns that was. */
  stopIn(channel: Channel, reason: StopReason): number {
    const key = channelKey(channel)
    const isHere = (turn: Turn): boolean =>
      [channelKey(turn.channel), parentKey(turn.channel)].includes(key)
    return this.stopWhere(isHere, reason)
  }

  abortAll(): void {
    for (const turn of this.running) this.finish(turn, { outcome: 'aborted', delivery: 'silent' })
  }

  private stopWhere(matches: (turn: Turn) => boolean, reason: StopReason): number {
    const turns = this.list().filter(matches)
    for (const turn of turns) turn.stop(reason)
    if (turns.length > 0) this.onChange()
    return turns.length
  }
}
