import { h } from 'koishi'
import type { ChatConfig } from '../config'
import { STORED_FILE } from '../storage/stores'

const FENCED_CODE = /(?<fence>`{3,12}|~{3,12})[^]*?(?:\k<fence>|$)/
const INLINE_CODE = /(?<ticks>`{1,2})[^\n]+?\k<ticks>/
const TAG = /(?<tag><(?:at|quote|img|message)(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'))*\s*\/>)/
const MARKDOWN_IMAGE = /!\[[^[\]\n]*\]\((?<src>[^\s()]+)\)/

/** Adapters put an id into their platform's own syntax, where `&` would make it a role's. */
const ID = /^[\p{L}\p{N}_.:@-]+$/u
/** OneBot mentions everyone when the id is `all`. */
const CROWD = /^(?:all|everyone|here|0)$/i

type Allowed = Pick<ChatConfig, 'mentionEveryone' | 'imageSources'>

/** Matches `patterns`, and also code, so that what is inside code can be passed over. */
export function codeOr(...patterns: RegExp[]): RegExp {
  return new RegExp([FENCED_CODE, INLINE_CODE, ...patterns].map((it) => it.source).join('|'), 'g')
}

const CODE_OR_TAG = codeOr(TAG, MARKDOWN_IMAGE)

/** Whether an address lies below one of the operator's `imageSources`. */
export function isWithin(sources: string[], src: string): boolean {
  if (!URL.canParse(src) || /%2f|%5c/i.test(src)) return false
  const { href } = new URL(src)
  return sources.some(
    (source) => URL.canParse(source) && href.startsWith(new URL(source).href.replace(/\/?$/, '/')),
  )
}

function imageOf(src: string, { imageSources }: Allowed): h | undefined {
  return STORED_FILE.test(src) || isWithin(imageSources, src) ? h('img', { src }) : undefined
}

/** The element that a tag stands for, if the model may write it. Other attributes are dropped. */
function elementOf(tag: string, allowed: Allowed): h | undefined {
  const [parsed] = h.parse(tag)
  if (!parsed) return undefined
  const { id = '', src = '', type } = parsed.attrs as Record<string, string | undefined>
  switch (parsed.type) {
    case 'at':
      if (type === 'all' && allowed.mentionEveryone) return h('at', { type })
      return ID.test(id) && !CROWD.test(id) && !type ? h.at(id) : undefined
    case 'quote':
      return ID.test(id) ? h.quote(id) : undefined
    case 'img':
      return imageOf(src, allowed)
    default:
      return h('message')
  }
}

/** Turns what the model wrote into elements. All but a few known tags stays text. */
export function parseReply(reply: string, allowed: Allowed): h[] {
  const elements: h[] = []
  let position = 0
  for (const match of reply.matchAll(CODE_OR_TAG)) {
    const { tag, src } = match.groups ?? {}
    const element = tag ? elementOf(tag, allowed) : src && imageOf(src, allowed)
    if (!element) continue
    elements.push(h.text(reply.slice(position, match.index)), element)
    position = match.index + match[0].length
  }
  return [...elements, h.text(reply.slice(position))]
}
