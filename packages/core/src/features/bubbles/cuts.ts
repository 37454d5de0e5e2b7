// Finds where a person would have pressed "send". Cuts are positions, so no text can get lost.

/** In Latin letters. A sentence that is longer may also end a bubble at a Chinese comma. */
const LONG_CLAUSE = 50
/** In Latin letters. What is shorter, such as "Oh.", is not worth a message of its own. */
const SHORTEST = 4

const anyOf = (...patterns: RegExp[]): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), 'gmu')

/** What stays in one piece. */
const WHOLE = anyOf(
  /(?<fence>`{3,12}|~{3,12}(?=\w{0,20}$))[^]*?(?:\k<fence>|(?![^]))/u,
  /\$\$[^$]{1,2000}\$\$/u,
  // The rows of a table, a list or a quotation, and what is indented.
  /^(?:(?:[^\n|]*\||[ \t]{0,8}(?:[-*+>•] |\d{1,3}(?:[.)] |、))| {2}|\t).*(?:\n(?!\n)|$))+/u,
  /`[^`\n]+`|\*\*[^*\n]{1,200}\*\*/u,
  /\[[^[\]\n]{0,200}\]\([^()\s]{1,2000}\)|https?:\/\/[^\s。！？，]*[^\s。！？，.]/u,
  /<(?!message)[a-z][^<>\n]{0,2000}>/u,
  /“[^“”\n]{0,200}”|「[^「」\n]{0,200}」|《[^《》\n]{0,200}》|"[^"\n]{0,200}"/u,
  /（[^（）\n]{0,200}）|\([^()\n]{0,200}\)/u,
)

const END = anyOf(
  /(?<asked><message ?\/>)/u,
  /\n/u,
  // An emoji belongs to the sentence before it.
  /(?:[。！？][。！？!?…～~]{0,8}|[!?]{1,8}(?=[ \p{sc=Han}])|(?<!\b(?:[A-Za-z]|Mrs?|Ms|Dr|Prof|St|No|vs|etc|Inc|Fig))\.(?= [\p{Lu}\p{sc=Han}]))(?: ?\p{Extended_Pictographic}[\p{Emoji_Modifier}\p{Variation_Selector}\p{Join_Control}]{0,2}){0,8}/u,
  /(?<comma>(?<!\d)[，；]|[，；](?!\d))/u,
)
const BREAK_AT_EDGE = /^<message ?\/>|<message ?\/>$/g
/** A mention or a quote needs words to go with. */
const TAG = /<[a-z][^<>\n]{0,2000}>/g

/** How much typing a text takes, in Latin letters. */
export function lengthOf(text: string): number {
  return text.length + (text.match(/[^\0-\u2e7f]/g)?.length ?? 0)
}

/** The bubble between two cuts. */
export function bubbleOf(text: string, from: number, to: number): string {
  return text
    .slice(from, to)
    .replace(/^\n+/, '')
    .replace(/^ (?! )/, '')
    .trimEnd()
    .replace(BREAK_AT_EDGE, '')
}

/** Where each bubble ends. The last one ends with the text. */
export function cutsOf(text: string): number[] {
  // A block's last line break stays, since a bubble may end there.
  const open = text.replace(
    WHOLE,
    (whole) => '_'.repeat(whole.length - 1) + (whole.endsWith('\n') ? '\n' : '_'),
  )
  const cuts: number[] = []
  let position = 0
  let length = 0
  for (const { index, 0: mark, groups } of open.matchAll(END)) {
    const end = index + mark.length
    const words = text.slice(position, end).replace(TAG, '').trim()
    position = end
    length += lengthOf(words)
    const least = groups?.asked ? 1 : groups?.comma ? LONG_CLAUSE : SHORTEST
    const isHeading = mark === '\n' && words.startsWith('#')
    if (length < least || isHeading) continue
    cuts.push(end)
    length = 0
  }
  // What is left may be no more than space.
  if (length === 0 && !text.slice(position).trim()) cuts.pop()
  return [...cuts, text.length]
}

/** At most `most` of the cuts, such that the bubbles are about as long as each other. */
export function fewerCuts(cuts: number[], most: number): number[] {
  if (cuts.length <= most) return cuts
  const end = cuts.at(-1) ?? 0
  const nearest = (aim: number): number =>
    cuts.reduce((best, cut) => (Math.abs(cut - aim) < Math.abs(best - aim) ? cut : best))
  const aims = Array.from({ length: most }, (_, index) => (end * (index + 1)) / most)
  return [...new Set(aims.map(nearest))]
}
