import { type Element, type Session, Time } from 'koishi'
import { LRUCache } from 'lru-cache'

const MAX_COUNTED_MEMBERS = 10_000

/** Counts each member's commands in a channel, of whatever kind, against one limit a minute. */
export class CommandPace {
  private readonly counts = new LRUCache<string, number>({
    max: MAX_COUNTED_MEMBERS,
    ttl: Time.minute,
    noUpdateTTL: true,
  })

  constructor(private readonly perMinute: number) {}

  /** Counts a command, and tells how many its member has sent there this minute. */
  count({ fid }: Session): number {
    const count = (this.counts.get(fid) ?? 0) + 1
    this.counts.set(fid, count)
    return count
  }

  /** Counts a command. If its member is too fast, gives what to answer in place of running it. */
  limit(session: Session): Element[] | undefined {
    const count = this.count(session)
    if (count <= this.perMinute) return undefined
    // One notice, or the notices would be the flood.
    return count === this.perMinute + 1 ? session.i18n('agentdir.command.too-fast') : []
  }
}
