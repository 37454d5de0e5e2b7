/**
 * Items that were indexed together. A term is a 32-bit number, and each use of it takes four bytes:
 * its low bits choose a bucket, and the entry there holds its high bits and the item's slot.
 */
interface Segment<T> {
  /** By slot. An item that has been removed leaves a hole. */
  items: (T | undefined)[]
  holes: number
  /** Where each bucket starts in `entries`, and where the last one ends. */
  starts: Uint32Array
  entries: Int32Array
}

const SLOTS = 1 << 12
const LOW_BITS = SLOTS - 1
/** A segment is packed in one go, which holds the event loop. */
const SEGMENT_TERMS = 1 << 16

/**
 * Which items have which terms. Search libraries keep an object for each term, and Chinese has so
 * many terms that these take fifty times the size of the text.
 */
export class Postings<T> {
  private readonly segments = new Set<Segment<T>>()
  private readonly homes = new Map<T, Segment<T>>()
  /** The newest items, until they fill a segment. */
  private readonly fresh = new Map<T, number[]>()
  private freshTerms = 0
  private freshSegment?: Segment<T>

  constructor(private readonly termsOf: (item: T) => number[]) {}

  /** Gives the number of the item's terms. */
  add(item: T): number {
    const terms = this.termsOf(item)
    this.fresh.set(item, terms)
    this.freshTerms += terms.length
    this.freshSegment = undefined
    if (this.freshTerms >= SEGMENT_TERMS || this.fresh.size === SLOTS) this.seal()
    return terms.length
  }

  remove(item: T): void {
    const home = this.homes.get(item)
    if (!home) {
      this.freshTerms -= this.fresh.get(item)?.length ?? 0
      this.fresh.delete(item)
      this.freshSegment = undefined
      return
    }
    this.homes.delete(item)
    home.items[home.items.indexOf(item)] = undefined
    if (++home.holes * 2 <= home.items.length) return
    // What is left moves out, so that edits do not make the index grow.
    this.segments.delete(home)
    for (const left of home.items) {
      if (left === undefined) continue
      this.homes.delete(left)
      this.add(left)
    }
  }

  /** Visits each item that has the term, and tells how often it does. */
  each(term: number, visit: (item: T, uses: number) => void): void {
    for (const segment of this.segments) scan(segment, term, visit)
    scan(this.packFresh(), term, visit)
  }

  has(item: T, term: number): boolean {
    let found = false
    scan(this.homes.get(item) ?? this.packFresh(), term, (other) => (found ||= other === item))
    return found
  }

  private packFresh(): Segment<T> {
    return (this.freshSegment ??= pack(this.fresh))
  }

  private seal(): void {
    const segment = pack(this.fresh)
    this.segments.add(segment)
    for (const item of this.fresh.keys()) this.homes.set(item, segment)
    this.fresh.clear()
    this.freshTerms = 0
  }
}

/** A counting sort by bucket, which keeps each bucket in the order of slots. */
function pack<T>(termsByItem: Map<T, number[]>): Segment<T> {
  const lists = [...termsByItem.values()]
  const starts = new Uint32Array(SLOTS + 1)
  const shift = (bucket: number, by: number): number =>
    (starts[bucket] = (starts[bucket] ?? 0) + by)

  for (const terms of lists) for (const term of terms) shift(term & LOW_BITS, 1)
  let total = 0
  for (let bucket = 0; bucket <= SLOTS; bucket++) total = shift(bucket, total)

  // Each bucket is filled from its end, which leaves its mark at its start.
  const entries = new Int32Array(total)
  for (let slot = lists.length - 1; slot >= 0; slot--) {
    for (const term of lists[slot] ?? []) {
      entries[shift(term & LOW_BITS, -1)] = (term & ~LOW_BITS) | slot
    }
  }
  return { items: [...termsByItem.keys()], holes: 0, starts, entries }
}

function scan<T>(
  { items, starts, entries }: Segment<T>,
  term: number,
  visit: (item: T, uses: number) => void,
): void {
  const bucket = term & LOW_BITS
  const end = starts[bucket + 1] ?? 0
  let slot = 0
  let uses = 0
  const flush = (): void => {
    const item = items[slot]
    if (uses > 0 && item !== undefined) visit(item, uses)
    uses = 0
  }
  for (let at = starts[bucket] ?? 0; at < end; at++) {
    const entry = entries[at] ?? 0
    if ((entry ^ term) & ~LOW_BITS) continue
    if ((entry & LOW_BITS) !== slot) flush()
    slot = entry & LOW_BITS
    uses++
  }
  flush()
}
