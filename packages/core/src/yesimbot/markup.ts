// YesImBot has its model write Koishi's markup, with two tags of its own.

import { type Element, h } from 'koishi'

const THOUGHT = /<inner_thought\b[^<>]*\/>|<inner_thought\b.*?(?:<\/inner_thought\s*>|$)/gis
const WRAPPER = /<\/?text>|<\/?message>/g
/** Up to 1,500 characters, which end with a paragraph, a line or a sentence where they can. */
const PART = /.{1,1500}$|.{500,1498}\n\n|.{500,1499}[\n。！？ ]|.{1,1500}/gsu

/** What the model wrote, without the thoughts that YesImBot keeps from the chat. */
export function markdownOf(text: string): string {
  const spoken = text
    .replace(THOUGHT, '')
    .replace(WRAPPER, (tag) => (tag.includes('text') ? '' : '\n\n'))
  return h.unescape(spoken)
}

/** YesImBot neither formats a text nor splits it by length. */
export function partsOf(markdown: string): Element[][] {
  return (markdown.match(PART) ?? []).map((part) => [h.text(part)])
}
