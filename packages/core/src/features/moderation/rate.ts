import { randomUUID } from 'node:crypto'
import { isDeepStrictEqual } from 'node:util'
import { Time } from 'koishi'
import type { Settings, SettingsOf } from '../../kernel/koishi/settings'
import type { Turn } from '../../kernel/turn/turn'
import { KeyedLock } from '../../kernel/util/keyed-lock'

const FORMAT_VERSION = 1
const MAX_ATTEMPTS = 20

interface Recent {
  version: number
  actions: { id: string; at: number }[]
}

/** Counts what each agent has done by itself in each group in the last hour, for all processes. */
export class HourlyRate {
  private readonly recent: SettingsOf<Recent>
  private readonly lock = new KeyedLock()

  constructor(settings: Settings) {
    this.recent = settings.open('unattended', 'ledger')
  }

  /** Counts one more action, unless there have been `limit` already. */
  take(turn: Turn, limit: number): Promise<boolean> {
    const { agent, channel } = turn
    // A server's channels and threads share one count, as they share their members.
    const key = JSON.stringify([agent.id, channel.platform, channel.guildId])
    return this.lock.run(key, async () => {
      const ours = { id: randomUUID().slice(0, 8), at: turn.now() }
      for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        const seen = this.recent.get(key)
        const actions = (seen?.actions ?? []).filter(({ at }) => at > ours.at - Time.hour)
        if (actions.length >= limit) return false
        const next = { version: FORMAT_VERSION, actions: [...actions, ours] }
        // If another process has written meanwhile, its list stays, and is read for the next attempt.
        await this.recent.setUnless(key, next, (stored) => !isDeepStrictEqual(stored, seen))
        if (this.recent.get(key)?.actions.some(({ id }) => id === ours.id)) return true
      }
      return false
    })
  }
}
