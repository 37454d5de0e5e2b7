import { loadSearchFold } from './words'

/** Turns text into terms: the numbers that it is found by. */
export interface Speller {
  /**
   * The stems of a text's words and, for Chinese and the like, each character and each pair of
   * neighbours. Pairs need no dictionary, so names and slang work as well as words.
   */
  termsOf(text: string): number[]
  parse(query: string): Query
}

export interface Query {
  /** Each term, and how much it counts. */
  weights: Map<number, number>
  /** The words and characters that say something. A text has one if it has any of its terms. */
  parts: { terms: number[]; weight: number }[]
}

/** Scripts that put no spaces between words, or glue particles to them. */
const UNSPACED = '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー'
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
const STOP_CHARACTERS = new Set(
  Array.from('的了吗呢吧啊呀么嘛是我你他她它们这那哪什怎在和与或就也都请', codeOf),
)
/** A Chinese word of two characters makes three terms, which together weigh as one English word. */
const WEIGHT = { word: 1, pair: 1 / 2, character: 1 / 4 }

/** Loads the libraries, which a bot with nothing to search never needs. */
export async function loadSpeller(): Promise<Speller> {
  const [{ stem }, simplify] = await Promise.all([import('porter2'), loadSearchFold()])
  const wordTerm = (word: string): number => hash(stem(word))

  function charactersOf(run: string): number[] {
    const codes: number[] = []
    for (let at = 0; at < run.length; at++) {
      const code = run.codePointAt(at) ?? 0
      if (code > 0xffff) at++
      codes.push(code > 0xffff ? code : (simplified[code] ||= codeOf(simplify(run.charAt(at)))))
    }
    return codes
  }

  return {
    termsOf(text) {
      const terms: number[] = []
      for (const [run, unspaced] of fold(text).matchAll(RUN)) {
        if (unspaced) spell(charactersOf(run), (term) => terms.push(term))
        else if (!STOP_WORDS.has(run)) terms.push(wordTerm(run))
      }
      return terms
    },

    parse(query) {
      const { weights, parts }: Query = { weights: new Map(), parts: [] }
      for (const [run, unspaced] of fold(query).matchAll(RUN)) {
        if (unspaced) {
          const characters = charactersOf(run)
          spell(characters, (term, weight) => weights.set(term, weight))
          parts.push(...partsOf(characters))
        } else if (!STOP_WORDS.has(run)) {
          weights.set(wordTerm(run), WEIGHT.word)
          parts.push({ terms: [wordTerm(run)], weight: WEIGHT.word })
        }
      }
      return { weights, parts }
    },
  }
}

/** Each character's simplified form, once it has been met. Asking the library each time is slow. */
const simplified = new Uint16Array(0x10000)

/** Evens out case, accents and full-width forms. */
function fold(text: string): string {
  const plain = text.normalize('NFKD').toLowerCase()
  return plain.replace(LATIN_ACCENT, '').replace(CONTRACTION, '').normalize('NFC')
}

function spell(characters: number[], take: (term: number, weight: number) => void): void {
  let previous: number | undefined
  for (const character of characters) {
    const alone = mix(0, character)
    if (!STOP_CHARACTERS.has(character)) take(alone, WEIGHT.character)
    if (previous !== undefined) take(mix(previous, character), WEIGHT.pair)
    previous = alone
  }
}

/** A character counts only with a neighbour, if it has one: the 码 of 兑换码 says nothing of 密码. */
function partsOf(characters: number[]): Query['parts'] {
  const telling = characters.map((code) => (STOP_CHARACTERS.has(code) ? undefined : code))
  return telling.flatMap((character, at) => {
    if (character === undefined) return []
    const [before, after] = [telling[at - 1], telling[at + 1]]
    const terms: number[] = []
    if (before) terms.push(mix(mix(0, before), character))
    if (after) terms.push(mix(mix(0, character), after))
    return { terms: terms.length > 0 ? terms : [mix(0, character)], weight: WEIGHT.word / 2 }
  })
}

function hash(word: string): number {
  let term = 0
  for (let at = 0; at < word.length; at++) term = mix(term, word.charCodeAt(at))
  return term
}

/** Among a million different terms, one in four thousand shares its number with another. */
function mix(term: number, code: number): number {
  const spread = Math.imul(term ^ code, 0x9e3779b1)
  return spread ^ (spread >>> 15)
}

function codeOf(character: string): number {
  return character.codePointAt(0) ?? 0
}
