import type { Match as MatchOf } from '../../../kernel/util/ranking'
import type { Passage } from '../passages'

export type Match = MatchOf<Passage>

/**
 * Models differ in how alike they find unrelated texts, from 0.1 to 0.8. So a passage is measured by
 * its lead: how far it gets on the way from the median passage's similarity to 1.
 */
const LEAST_LEAD = 0.1
const STRONG_LEAD = 0.25
/** The usual constant of reciprocal rank fusion. */
const RANK_OFFSET = 60

/** The passages that stand out among all, best first. */
export function standingOut(all: { passage: Passage; similarity: number }[]): Match[] {
  const ranked = all.toSorted((a, b) => b.similarity - a.similarity)
  const median = ranked[Math.floor(ranked.length / 2)]?.similarity ?? 0
  const leadOf = (similarity: number): number => (similarity - median) / (1 - median)
  return ranked
    .filter(({ similarity }) => leadOf(similarity) >= LEAST_LEAD)
    .map(({ passage, similarity }) => ({ item: passage, weak: leadOf(similarity) < STRONG_LEAD }))
}

/** Joins rankings whose scores cannot be compared. A match is weak if it is in each that has it. */
export function fuse(...rankings: Match[][]): Match[] {
  const joined = new Map<Passage, { match: Match; score: number }>()
  for (const [rank, match] of rankings.flatMap((ranking) => [...ranking.entries()])) {
    const { item } = match
    const { match: known = match, score = 0 } = joined.get(item) ?? {}
    const weak = known.weak && match.weak
    joined.set(item, { match: { item, weak }, score: score + 1 / (RANK_OFFSET + rank) })
  }
  return [...joined.values()]
    .sort((a, b) => Number(a.match.weak) - Number(b.match.weak) || b.score - a.score)
    .map(({ match }) => match)
}
