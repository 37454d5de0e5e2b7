import { setImmediate as nextTurnOfLoop } from 'node:timers/promises'
import { escapeRegExp } from 'koishi'
import { loadSearchFold } from '../../kernel/util/words'

/** The alphabets that have cases, Chinese, and the full-width forms. */
const FOLDED_RANGES = [
  [0x20, 0x52f],
  [0x4e00, 0x9fff],
  [0xff01, 0xff5e],
] as const
const FOLDED_AT_ONCE = 4096

/** A word however it is spelt, to find in a text and in the ledger's undecoded lines. */
export interface Word {
  inText: RegExp
  inBytes: RegExp
}

/** For a folded character, the others that fold to it. */
let variants: Promise<Map<string, string[]>> | undefined

/** Spells the word every way, which is many times quicker than folding all that was said. */
export async function wordOf(written: string): Promise<Word> {
  const fold = await loadSearchFold()
  const known = await (variants ??= listVariants(fold))
  const places = [...fold(written)].map((it) => [it, ...(known.get(it) ?? [])])
  const pattern = (encode: (character: string) => string): RegExp => {
    const choices = places.map((all) => all.map((it) => escapeRegExp(encode(it))).join('|'))
    return new RegExp(choices.map((choice) => `(?:${choice})`).join(''))
  }
  return {
    inText: pattern((character) => character),
    inBytes: pattern((character) => bytesOf(JSON.stringify(character).slice(1, -1))),
  }
}

/** A text's UTF-8, one character for each byte. */
export function bytesOf(text: string): string {
  return Buffer.from(text).toString('latin1')
}

async function listVariants(fold: (text: string) => string): Promise<Map<string, string[]>> {
  const found = new Map<string, string[]>()
  for (const [first, last] of FOLDED_RANGES) {
    for (let code: number = first; code <= last; code++) {
      if (code % FOLDED_AT_ONCE === 0) await nextTurnOfLoop()
      const character = String.fromCharCode(code)
      const folded = fold(character)
      if (folded !== character) found.set(folded, [...(found.get(folded) ?? []), character])
    }
  }
  return found
}
