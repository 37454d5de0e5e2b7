/** Letters and digits of the scripts that put spaces between words. */
const SPACED = /[\p{Script=Latin}\p{Script=Cyrillic}\p{Script=Greek}\d_]/u

/** Forms in use in Taiwan and Hong Kong that the library leaves alone, each with its simplified one. */
const VARIANTS = new Map(
  '妳你 峯峰 祕秘 麽么 羣群 鷄鸡 牀床 麪面 菸烟 閲阅 夥伙 瞭了 藉借 姊姐 竈灶 遶绕 綉绣 峩峨'
    .split(' ')
    .map((pair) => [pair.charAt(0), pair.charAt(1)]),
)
const VARIANT = new RegExp(`[${[...VARIANTS.keys()].join('')}]`, 'g')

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
  return (text) => sify(fold(text)).replace(VARIANT, (it) => VARIANTS.get(it) ?? it)
}

function runTogether(left = '', right = ''): boolean {
  return SPACED.test(left) && SPACED.test(right)
}
