import type { Session } from 'koishi'
import { type Channel, channelKey } from '../channel'

/**
 * The messages now on their way through Koishi's middleware. Hosts' records lack roles, quotes and
 * guild, but hosts act on a message from inside their middleware, so its session can be found here.
 */
export class Arrivals {
  private readonly sessions = new Map<string, Set<Session>>()

  /** Keeps a session for as long as `handle` runs. */
  async during<T>(channel: Channel, session: Session, handle: () => Promise<T>): Promise<T> {
    const key = channelKey(channel)
    const sessions = this.sessions.get(key) ?? new Set()
    this.sessions.set(key, sessions.add(session))
    try {
      return await handle()
    } finally {
      sessions.delete(session)
      if (sessions.size === 0) this.sessions.delete(key)
    }
  }

  /** Oldest first. */
  in(channel: Channel): Session[] {
    return [...(this.sessions.get(channelKey(channel)) ?? [])]
  }
}
