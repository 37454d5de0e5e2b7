/** What the model's text asks for besides words. Of each kind, the first mark counts. */
export interface Marked {
  words: string
  sticker?: string
  reaction?: string
}

const CODE = /(?<fence>`{3,12})[^]*?(?:\k<fence>|$)|`[^`\n]+`/
/** Models also translate the mark, widen its punctuation, leave it open or write it as a tag. */
const MARK =
  /[[【［]{1,2} ?(?<kind>sticker|表情包?|贴纸|react(?:ion)?) ?(?:[:：=](?<wish>[^\]】］\n]*)[\]】］]{0,2}|(?<=sticker)\](?!\())/
const TAG =
  /<(?<tag>sticker|react(?:ion)?)\b(?<attributes>[^<>\n]*)>(?:(?<inner>[^<>\n]*)<\/\k<tag>>)?/
const CODE_OR_MARK = new RegExp(`${CODE.source}| ?(?:${MARK.source}|${TAG.source})`, 'gi')

export function readMarks(text: string): Marked {
  const marked: Marked = { words: '' }
  let position = 0
  for (const { index, 0: found, groups = {} } of text.matchAll(CODE_OR_MARK)) {
    const { tag, kind = tag, attributes = '', inner, wish = inner } = groups
    if (!kind) continue
    const asked = wish ?? attributes.slice(attributes.search(/[=:]/) + 1)
    marked[/^react/i.test(kind) ? 'reaction' : 'sticker'] ??= asked.replace(/["'“”/]/g, ' ').trim()
    marked.words += text.slice(position, index)
    position = index + found.length
  }
  return { ...marked, words: (marked.words + text.slice(position)).trim() }
}
