import { createHash } from 'node:crypto'
import type { Entry } from './entries'

/** Beyond those of the feed as it stands. An item has up to four. */
const EARLIER_MARKS = 2000
const MARK_CHARS = 10

export interface Sifted {
  /** Oldest first. */
  fresh: Entry[]
  /** How many were never seen, but are old. */
  resurfaced: number
  /** Whether any item had been seen. */
  overlaps: boolean
  seen: string[]
}

/** Tells the new items from those whose marks were `seen`, however they were edited or moved. */
export function sift(listed: Entry[], seen: string[]): Sifted {
  const marked = listed.map((entry) => ({ entry, marks: marksOf(entry), time: timeOf(entry) }))
  const items = [...new Map(marked.map((it) => [it.marks.at(-1), it])).values()]
  const uses = new Map<string, number>()
  for (const mark of items.flatMap(({ marks }) => marks)) uses.set(mark, (uses.get(mark) ?? 0) + 1)

  const known = new Set(seen)
  // The last mark is of all that it says, for the feeds that make up new ids at every request.
  const isKnown = ({ marks }: (typeof items)[number]): boolean =>
    [marks.find((mark) => uses.get(mark) === 1), marks.at(-1)].some((it) => it && known.has(it))

  // When a post is deleted, an older one moves up into the end of the list.
  const lastKnown = items.findLastIndex(isKnown)
  const oldestKnown = Math.min(...items.filter(isKnown).map(({ time }) => time))
  const unseen = items.filter((it) => !isKnown(it))
  const fresh = items.filter(
    (it, index) => !isKnown(it) && !(lastKnown >= 0 && index > lastKnown && it.time < oldestKnown),
  )

  fresh.reverse()
  if (fresh.every(({ time }) => !Number.isNaN(time))) fresh.sort((a, b) => a.time - b.time)
  const kept = Math.max(seen.length, uses.size + EARLIER_MARKS)
  return {
    fresh: fresh.map(({ entry }) => entry),
    resurfaced: unseen.length - fresh.length,
    overlaps: lastKnown >= 0,
    seen: [...new Set([...uses.keys(), ...seen])].slice(0, kept),
  }
}

/** NaN without a date that can be read. */
export function timeOf({ date = '' }: Entry): number {
  return Date.parse(date)
}

/** What an item can be known by, best first. The first that no other item shares is what counts. */
function marksOf({ id, link, title, date, body }: Entry): string[] {
  const ways = [
    id && ['id', id],
    link && ['link', link],
    title.value && ['title', link, title.value],
    ['all', link, title.value, date, body.value],
  ]
  return ways
    .filter(Boolean)
    .map((way) => createHash('sha256').update(JSON.stringify(way)).digest('base64url'))
    .map((hash) => hash.slice(0, MARK_CHARS))
}
