import type { Trigger } from '@agentdir/directory'
import { Time } from 'koishi'
import { LRUCache } from 'lru-cache'

const MAX_REMEMBERED = 10_000
/** Many platforms have no bot flag, so a bot is known only by never tiring. */
const MAX_ROUNDS = 25
const BREAK_MS = 2 * Time.minute

/** A member, where an agent serves. */
export interface Sender {
  place: string
  id: string
}

/** Keeps triggers from repeating themselves: their cooldowns, and the end of a loop with a bot. */
export class Pace {
  private readonly firedAt = new LRUCache<string, number>({ max: MAX_REMEMBERED })
  private readonly rounds = new LRUCache<string, { count: number; at: number }>({
    max: MAX_REMEMBERED,
  })

  constructor(private readonly now: () => number) {}

  /** Starts the trigger's cooldown. False if that is still running. */
  take({ name, per, cooldownMs }: Trigger, { place, id }: Sender): boolean {
    const key = JSON.stringify([place, name, per === 'member' && id])
    if (this.isWithin(cooldownMs, this.firedAt.get(key))) return false
    this.firedAt.set(key, this.now())
    return true
  }

  /** Counts an answer to a member. False if they have had too many without a break. */
  mayAnswer({ place, id }: Sender): boolean {
    const key = `${place}:${id}`
    const last = this.rounds.get(key)
    const count = last && this.isWithin(BREAK_MS, last.at) ? last.count : 0
    if (count >= MAX_ROUNDS) return false
    this.rounds.set(key, { count: count + 1, at: this.now() })
    return true
  }

  /** A clock that is set far back must not make a wait longer. */
  private isWithin(spanMs: number, since = -Infinity): boolean {
    return Math.abs(this.now() - since) < spanMs
  }
}
