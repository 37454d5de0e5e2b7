/** Letters and digits of the scripts that put spaces between words. */
const SPACED = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d_]/u

/** Whether `text` holds `word`: as a whole word in English, anywhere inside Chinese. */
export function containsWord(text: string, word: string): boolean {
  const haystack = fold(text)
  const needle = fold(word)
  if (!needle) return false

  for (let at = haystack.indexOf(needle); at >= 0; at = haystack.indexOf(needle, at + 1)) {
    const joinedBefore = runTogether(haystack[at - 1], needle[0])
    const joinedAfter = runTogether(needle.at(-1), haystack[at + needle.length])
    if (!joinedBefore && !joinedAfter) return true
  }
  return false
}

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase()
}

function runTogether(left = '', right = ''): boolean {
  return SPACED.test(left) && SPACED.test(right)
}
