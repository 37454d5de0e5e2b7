import { head } from '@agentdir/kit'
import { Postings } from './postings'
import { loadSpeller, type Query, type Speller } from './terms'

export interface Match<T> {
  item: T
  /** Whether it has so little of the query that it may be about something else. */
  weak: boolean
}

/** A query, and the number of items that have each of its terms. */
interface Counted extends Query {
  counts: Map<number, number>
}

const MAX_QUERY_CHARS = 1000
const MAX_QUERY_TERMS = 64
/** A query's time grows with the matches that it scores, so this bounds it. */
const MAX_MATCHES = 4000
/** BM25+: how soon repeats stop counting, how much length matters, and what any match is worth. */
const BM25 = { k: 1.2, b: 0.7, d: 0.5 }
/** A match is weak below this share of the query, in which rare words count for more. */
const MIN_SHARE = 0.35

export async function createRanking<T>(textOf: (item: T) => string): Promise<Ranking<T>> {
  return new Ranking(await loadSpeller(), textOf)
}

/** Items, ranked by BM25. */
export class Ranking<T> {
  private readonly postings: Postings<T>
  private readonly lengths = new Map<T, number>()
  private totalLength = 0

  constructor(
    private readonly speller: Speller,
    textOf: (item: T) => string,
  ) {
    this.postings = new Postings((item) => speller.termsOf(textOf(item)))
  }

  add(item: T): void {
    this.remove(item)
    const length = this.postings.add(item)
    this.lengths.set(item, length)
    this.totalLength += length
  }

  remove(item: T): void {
    const length = this.lengths.get(item)
    if (length === undefined) return
    this.postings.remove(item)
    this.lengths.delete(item)
    this.totalLength -= length
  }

  best(query: string, limit: number): T[] {
    return this.rank(this.count(query), limit)
  }

  /** The same as `best`, with a judgement of each. */
  matches(query: string, limit: number): Match<T>[] {
    const counted = this.count(query)
    const best = this.rank(counted, limit)
    return best.map((item) => ({ item, weak: this.shareOf(counted, item) < MIN_SHARE }))
  }

  private count(text: string): Counted {
    const query = this.speller.parse(head(text, MAX_QUERY_CHARS))
    const counts = new Map<number, number>()
    for (const term of query.weights.keys()) {
      let count = 0
      this.postings.each(term, () => count++)
      counts.set(term, count)
    }
    return { ...query, counts }
  }

  private rank({ weights, counts }: Counted, limit: number): T[] {
    const { k, b, d } = BM25
    const usualLength = this.totalLength / this.lengths.size
    const scores = new Map<T, number>()
    for (const [term, count] of rarest(counts)) {
      const worth = (weights.get(term) ?? 0) * this.rarity(count)
      this.postings.each(term, (item, uses) => {
        const length = (this.lengths.get(item) ?? 0) / usualLength
        const score = worth * (d + (uses * (k + 1)) / (uses + k * (1 - b + b * length)))
        scores.set(item, (scores.get(item) ?? 0) + score)
      })
    }
    const ranked = [...scores].sort((one, other) => other[1] - one[1])
    return ranked.slice(0, limit).map(([item]) => item)
  }

  private shareOf({ parts, counts }: Counted, item: T): number {
    let asked = 0
    let found = 0
    for (const { terms, weight } of parts) {
      // A word that no item has counts as the rarest, or a few items would make every match weak.
      const worth = weight * this.rarity(Math.max(1, ...terms.map((term) => counts.get(term) ?? 0)))
      asked += worth
      if (terms.some((term) => this.postings.has(item, term))) found += worth
    }
    return asked > 0 ? found / asked : 0
  }

  private rarity(count: number): number {
    return Math.log(1 + (this.lengths.size - count + 0.5) / (count + 0.5))
  }
}

/** The terms to search by. The common ones cost most and tell least, so they are dropped first. */
function rarest(counts: Map<number, number>): [term: number, count: number][] {
  const candidates = [...counts].filter(([, count]) => count > 0).sort((a, b) => a[1] - b[1])
  let total = 0
  return candidates
    .slice(0, MAX_QUERY_TERMS)
    .filter(([, count], at) => (total += count) <= MAX_MATCHES || at === 0)
}
