// Koishi parses every message as markup, several times over, with patterns that take cubic time: 2,000
// line breaks hold the whole bot for seconds. Its command parser and its adapters do so before any
// plugin is asked, so while we are loaded, `h` has a parser that gives the same result in linear time.

import { type Context, type Element, h } from 'koishi'

const TAG_START = /^(\/?)([^!\s/]*)/
const ATTRIBUTE = /([^\s=]+)(?:="([^"]*)"|='([^']*)')?/g
/** Koishi parses the rest of a command again for each `$(` in it. */
const MAX_INTERPOLATIONS = 16

interface Tag {
  name: string
  kind: 'open' | 'close' | 'empty'
  attributes: string
}

/** Space at either end is dropped if it holds a line break. */
function textOf(source: string): string {
  const text = h.unescape(source)
  const start = text.length - text.trimStart().length
  const rest = text.slice(0, start).includes('\n') ? text.slice(start) : text
  const trimmed = rest.trimEnd()
  return rest.includes('\n', trimmed.length) ? trimmed : rest
}

function tagOf(inner: string): Tag {
  const [start = '', close, name] = TAG_START.exec(inner) ?? []
  const rest = inner.slice(start.length)
  const isEmpty = rest.endsWith('/')
  return {
    name: name || h.Fragment,
    kind: close ? 'close' : isEmpty ? 'empty' : 'open',
    attributes: isEmpty ? rest.slice(0, -1) : rest,
  }
}

function* tokensOf(source: string): Generator<string | Tag> {
  const lastCommentEnd = source.lastIndexOf('-->')
  let position = 0
  for (let start; (start = source.indexOf('<', position)) >= 0;) {
    const isComment = source.startsWith('<!--', start) && lastCommentEnd >= start + 4
    const end = isComment ? source.indexOf('-->', start + 4) + 2 : source.indexOf('>', start)
    if (end < 0) break
    yield textOf(source.slice(position, start))
    if (!isComment) yield tagOf(source.slice(start + 1, end))
    position = end + 1
  }
  yield textOf(source.slice(position))
}

function elementOf({ name, attributes }: Tag): Element {
  const attrs: Record<string, string | boolean> = {}
  for (const [, key = '', double, single] of attributes.matchAll(ATTRIBUTE)) {
    const value = single ?? double
    if (value !== undefined) attrs[key] = h.unescape(value)
    else if (key.startsWith('no-')) attrs[key.slice(3)] = false
    else attrs[key] = true
  }
  return h(name, attrs)
}

/** What `h.parse` gives when it has no context. */
export function parseMarkup(source: string): Element[] {
  const root = h(h.Fragment)
  const open: Element[] = []
  for (const token of tokensOf(source)) {
    const parent = open.at(-1) ?? root
    if (typeof token === 'string') {
      if (token) parent.children.push(h.text(token))
    } else if (token.kind === 'close') {
      if (parent.type === token.name) open.pop()
    } else {
      const element = elementOf(token)
      parent.children.push(element)
      if (token.kind === 'open') open.push(element)
    }
  }
  return root.children
}

/** The functions of `h` that parse. They call Koishi's parser directly, so each needs replacing. */
function replaceParsers(): () => void {
  const { parse, normalize, select, transform, transformAsync } = h
  const isMarkup = (source: unknown): source is string => typeof source === 'string'
  const parsed = (source: string | Element[]): Element[] =>
    isMarkup(source) ? parseMarkup(source) : source

  Object.assign(h, {
    // With a context it is a plugin's template, and no member's text.
    parse: (source: string, context?: unknown) =>
      isMarkup(source) && !context ? parseMarkup(source) : parse(source, context),
    normalize: (source: h.Fragment, context?: unknown) =>
      isMarkup(source) && !context ? parseMarkup(source) : normalize(source, context),
    select: (source: string | Element[], query: string) => select(parsed(source), query),
    transform(source: string | Element[], rules: never, session: unknown) {
      const elements = transform(parsed(source), rules, session)
      return isMarkup(source) ? elements.join('') : elements
    },
    async transformAsync(source: string | Element[], rules: never, session: unknown) {
      const elements = await transformAsync(parsed(source), rules, session)
      return isMarkup(source) ? elements.join('') : elements
    },
  })
  return () => void Object.assign(h, { parse, normalize, select, transform, transformAsync })
}

/** `h` belongs to the process, in which a folder test runs an app beside the bot's. */
let users = 0
let restore: (() => void) | undefined

/** Keeps any one message from holding up Koishi, in every channel, until `ctx` is disposed. */
export function speedUpParsing(ctx: Context): void {
  ctx.effect(() => {
    if (users++ === 0) restore = replaceParsers()
    return () => {
      if (--users === 0) restore?.()
    }
  })
  ctx.on(
    'before-parse',
    (content) => {
      const isTangled = content.split('$(').length - 1 > MAX_INTERPOLATIONS
      // No tokens, so no command: it goes on as an ordinary message.
      return isTangled ? { tokens: [] } : undefined!
    },
    true,
  )
}
