import { type Session, Time } from 'koishi'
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
