import { head } from '@agentdir/kit'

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

/** Scripts that put no spaces between words, or glue particles to them. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー'
const CHARACTER_MARK = '#'
const MAX_WORD_CHARS = 40
const RUN = new RegExp(
  `([${UNSPACED}]+)|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]){1,${MAX_WORD_CHARS}}`,
  'gu',
)
const LATIN_ACCENT = /(?<=[a-z])[\u0300-\u036f]+/g
const CONTRACTION = /(?<=[a-z])['’](?:s|t|d|m|ll|re|ve)\b/g

const STOP_WORDS = new Set(
  `a am an and any are as at be been but by can could did do does doesn don for from had has have
  how i if in into is isn it its me my of on or our please should so than that the their them then
  there these they this to was we were what when where which who why will with would you
  your`.split(/\s+/),
)
/** These say nothing alone, but still count in a pair, as in 目的 or 酒吧. */
const STOP_CHARACTERS = new Set('的了吗呢吧啊呀么嘛是我你他她它们这那哪什怎在和与或就也都请')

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

/**
 * What a text is found by: the stems of its words and, for Chinese and the like, each character
 * and each pair of neighbours. Pairs need no dictionary, so names and slang work as well as words.
 */
function termsOf(text: string, stem: (word: string) => string): string[] {
  const terms: string[] = []
  for (const [run, unspaced] of fold(text).matchAll(RUN)) {
    if (unspaced) terms.push(...charactersAndPairs(run))
    else if (!STOP_WORDS.has(run)) terms.push(stem(run))
  }
  return terms
}

/** A Chinese word of two characters makes three terms, which together weigh as one English word. */
function weightOf(term: string): number {
  const characters = term.split(CHARACTER_MARK).length - 1
  return characters === 0 ? 1 : characters / 4
}

/** Evens out case, accents and full-width forms. */
function fold(text: string): string {
  const plain = text.normalize('NFKD').toLowerCase()
  return plain.replace(LATIN_ACCENT, '').replace(CONTRACTION, '').normalize('NFC')
}

function charactersAndPairs(run: string): string[] {
  const terms: string[] = []
  let previous = ''
  for (const character of run) {
    if (!STOP_CHARACTERS.has(character)) terms.push(spell(character))
    if (previous) terms.push(spell(previous) + spell(character))
    previous = character
  }
  return terms
}

/**
 * MiniSearch keeps terms in a tree and scans a node's branches one by one. With a branch for each
 * Chinese character that is slow, so a character is spelt as its number, after a mark that no word has.
 */
function spell(character: string): string {
  return `${CHARACTER_MARK}${character.codePointAt(0)?.toString(16)}`
}
