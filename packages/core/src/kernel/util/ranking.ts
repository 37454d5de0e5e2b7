import { head } from '@agentdir/kit'
import { termsOf, weightOf } from './terms'

/** Items, ranked by BM25. */
export interface Ranking<T> {
  add(item: T): void
  remove(item: T): void
  best(query: string, limit: number): T[]
}

const MAX_QUERY_CHARS = 1000
const MAX_QUERY_TERMS = 64
/** A query's time grows with the matches that it scores, so this bounds it. */
const MAX_MATCHES = 4000

/** Loads the libraries, which a bot with nothing to search never needs. */
export async function createRanking<T>(textOf: (item: T) => string): Promise<Ranking<T>> {
  const [{ default: MiniSearch }, { stem }] = await Promise.all([
    import('minisearch'),
    import('porter2'),
  ])

  class Index extends MiniSearch<T> {
    matchesOf(term: string): number {
      return this._index.get(term)?.get(0)?.size ?? 0
    }
  }

  const index = new Index({
    fields: ['text'],
    // An item is its own id.
    extractField: (item, field) => (field === 'id' ? item : textOf(item)),
    tokenize: (text) => termsOf(text, stem),
    processTerm: (term) => term,
  })

  return {
    add: (item) => index.add(item),
    remove: (item) => index.remove(item),
    best(query, limit) {
      const asked = termsOf(head(query, MAX_QUERY_CHARS), stem)
      const terms = rarest(asked, (term) => index.matchesOf(term))
      // MiniSearch multiplies BM25 by the number of terms matched, which would let a few stray
      // Chinese characters outrank one telling word.
      return index
        .search(query, { tokenize: () => terms, boostTerm: weightOf })
        .map(({ id, score, queryTerms }) => ({ id, score: score / queryTerms.length }))
        .sort((a, b) => b.score - a.score)
        .slice(0, limit)
        .map(({ id }): T => id)
    },
  }
}

/** The terms to search by. The common ones cost most and tell least, so they are dropped first. */
function rarest(terms: string[], matchesOf: (term: string) => number): string[] {
  const candidates = [...new Set(terms)]
    .map((term) => ({ term, matches: matchesOf(term) }))
    .filter(({ matches }) => matches > 0)
    .sort((a, b) => a.matches - b.matches)

  const chosen: string[] = []
  let total = 0
  for (const { term, matches } of candidates.slice(0, MAX_QUERY_TERMS)) {
    total += matches
    if (total > MAX_MATCHES && chosen.length > 0) break
    chosen.push(term)
  }
  return chosen
}
