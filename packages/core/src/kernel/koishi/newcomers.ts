import type { Session, Universal } from 'koishi'
import { LRUCache } from 'lru-cache'

/** A row that is forgotten has long been made, so this need only cover a flood of first messages. */
const REMEMBERED_ROWS = 4000

/**
 * Koishi makes the rows of a guild, a channel and a user at their first message. Of two such messages
 * at once it loses the second, whose row is there by then. So the second waits for the first.
 */
export class Newcomers {
  private readonly rows = new LRUCache<string, Promise<void>>({ max: REMEMBERED_ROWS })
  private readonly making = new WeakMap<Universal.Event, () => void>()

  /** Resolves once no earlier message is making a row that this one needs. */
  arrive({ event }: Session): Promise<unknown> {
    const { platform, guild, channel, user } = event
    const places = [guild?.id, channel?.id].flatMap((id) => (id ? `${platform} in ${id}` : []))
    const keys = [...places, `${platform} from ${user?.id}`]
    const earlier = keys.flatMap((key) => this.rows.get(key) ?? [])
    if (earlier.length < keys.length) {
      const made = new Promise<void>((resolve) => this.making.set(event, resolve))
      for (const key of keys) if (!this.rows.has(key)) this.rows.set(key, made)
    }
    return Promise.all(earlier)
  }

  /** Koishi has attached the message's rows, or never will. */
  pass({ event }: Session): void {
    this.making.get(event)?.()
  }
}
