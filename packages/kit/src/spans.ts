// Searches one text without an index, since it is searched only a few times.

import { escapePattern } from './strings'

const MAX_QUERY_CHARACTERS = 200
const MAX_TERMS = 12
const MAX_SPANS = 6
/** Words count as standing together if they are within one stretch of this length. */
const STRETCH = 500
const BEFORE = 200
const AFTER = 600

export interface Span {
  start: number
  end: number
}

/** The places with the most and the rarest of some words, in the order of the text. */
export function spansAbout(text: string, query: string): { spans: Span[]; hasMore: boolean } {
  const stretches = new Map<number, { at: number; score: number }>()
  const hits = termsOf(query).map((term) => hitsOf(text, term))
  // The rarest first, so that it is the one around which a stretch is shown.
  for (const places of hits.sort((a, b) => a.length - b.length)) {
    for (const at of places) {
      const key = Math.floor(at / STRETCH)
      const stretch = stretches.get(key) ?? { at, score: 0 }
      stretch.score += Math.log(1 + text.length / STRETCH / places.length)
      stretches.set(key, stretch)
    }
  }

  const spans: Span[] = []
  const isNew = (at: number): boolean => spans.every(({ start, end }) => at < start || at >= end)
  // Among equals the later wins, as it is nearer to a crash.
  const ranked = [...stretches.values()].sort((a, b) => b.score - a.score || b.at - a.at)
  for (const { at } of ranked) {
    if (spans.length < MAX_SPANS && isNew(at)) spans.push(around(text, at))
  }
  return {
    spans: spans.sort((a, b) => a.start - b.start),
    hasMore: ranked.some(({ at }) => isNew(at)),
  }
}

/** The query as a whole, its parts, and the words of Chinese that is written without spaces. */
function termsOf(query: string): string[] {
  const whole = query.slice(0, MAX_QUERY_CHARACTERS).trim().toLowerCase()
  const words = [...new Intl.Segmenter('zh', { granularity: 'word' }).segment(whole)]
    .filter(({ isWordLike, segment }) => isWordLike && segment.length > 1)
    .map(({ segment }) => segment)
  const terms = new Set([whole, ...whole.split(/[\s|,，、]+/), ...words])
  return [...terms].filter(Boolean).slice(0, MAX_TERMS)
}

/** The first in each stretch. */
function hitsOf(text: string, term: string): number[] {
  const pattern = new RegExp(escapePattern(term), 'gi')
  const places: number[] = []
  for (let hit = pattern.exec(text); hit; hit = pattern.exec(text)) {
    places.push(hit.index)
    pattern.lastIndex = (Math.floor(hit.index / STRETCH) + 1) * STRETCH
  }
  return places
}

/** In whole lines, unless they are very long. */
function around(text: string, at: number): Span {
  const from = Math.max(at - BEFORE, 0)
  const to = Math.min(at + AFTER, text.length)
  const firstBreak = from === 0 ? -1 : text.slice(from, at).indexOf('\n')
  const lastBreak = to === text.length ? -1 : text.slice(at, to).lastIndexOf('\n')
  return { start: from + firstBreak + 1, end: lastBreak < 0 ? to : at + lastBreak }
}
