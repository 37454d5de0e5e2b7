/** Letters and digits of the scripts that put spaces between words. */
const SPACED = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d_]/u

/** Whether `text` holds `word` as written: as a whole word in English, anywhere inside Chinese. */
export function standsIn(text: string, word: string): boolean {
  if (!word) return false
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    const joinedBefore = runTogether(text[at - 1], word[0])
    const joinedAfter = runTogether(word.at(-1), text[at + word.length])
    if (!joinedBefore && !joinedAfter) return true
  }
  return false
}

/** Without the differences of case and of full-width forms. */
export function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase()
}

/**
 * Gives a `fold` that also writes traditional Chinese as simplified, a character at a time. It is
 * for comparing, not for showing. The table loads at the first call.
 */
export async function loadSearchFold(): Promise<(text: string) => string> {
  const { sify } = await import('chinese-conv')
  return (text) => sify(fold(text))
}

function runTogether(left = '', right = ''): boolean {
  return SPACED.test(left) && SPACED.test(right)
}
