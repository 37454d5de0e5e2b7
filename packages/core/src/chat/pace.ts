import { type Element, type Session, Time } from 'koishi'
import { LRUCache } from 'lru-cache'

const MAX_COUNTED_MEMBERS = 10_000

/** Gives a function that counts a command, and tells how many its member sent there this minute. */
export function commandCounter(): (session: Session) => number {
  const counts = new LRUCache<string, number>({
    max: MAX_COUNTED_MEMBERS,
    ttl: Time.minute,
    noUpdateTTL: true,
  })
  return ({ fid }) => {
    const count = (counts.get(fid) ?? 0) + 1
    counts.set(fid, count)
    return count
  }
}

/** Counts a command. If its member is too fast, gives what to answer in place of running it. */
export type CommandLimiter = (session: Session) => Element[] | undefined

export function commandLimiter(perMinute: number): CommandLimiter {
  const countCommand = commandCounter()
  return (session) => {
    const count = countCommand(session)
    if (count <= perMinute) return undefined
    // One notice, or the notices would be the flood.
    return count === perMinute + 1 ? session.i18n('agentdir.command.too-fast') : []
  }
}
