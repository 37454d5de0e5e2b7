import { head } from '@agentdir/kit'
import { createDocument } from '@mixmark-io/domino'
import type { Item } from '../item'
import type { Entry, Markup } from './entries'
import { timeOf } from './sift'

const MAX_TITLE_CHARS = 300
const MAX_SUMMARY_CHARS = 1000
const MAX_NAME_CHARS = 64
const MAX_LINK_CHARS = 2000
const MAX_CATEGORIES = 10
/** As much of an article as is looked at. */
const MAX_HTML_CHARS = 50_000

/** In a title that may or may not be HTML, any other `<` is text, as in `Vec<T>`. */
const NO_TAG = /<(?!\/?(?:[abipu]|br|em|strong|span|font|code|su[bp]|small|mark|img)[\s/>])/g
const BREAK = /<(?=\/?(?:br|p|div|li|t[dh]|h[1-6]|blockquote)[\s/>])/gi

/** `base` is what relative links start from, unless the feed says otherwise. */
export function itemOf(entry: Entry, base: string): Item {
  const time = timeOf(entry)
  const nameOf = (value?: string): string => plain({ value }, MAX_NAME_CHARS)
  return {
    title: plain(entry.title),
    link: linkOf(entry, base),
    summary: plain(entry.body, MAX_SUMMARY_CHARS),
    author: nameOf(entry.author),
    date: Number.isNaN(time) ? '' : new Date(time).toISOString(),
    categories: (entry.categories ?? []).slice(0, MAX_CATEGORIES).map(nameOf).filter(Boolean),
  }
}

/** One line of text. */
export function plain({ value = '', type }: Markup, maxChars = MAX_TITLE_CHARS): string {
  const start = head(value, MAX_HTML_CHARS)
  const html = type ? start : start.replace(NO_TAG, '&lt;')
  const text = type && !type.includes('html') ? start : textIn(html)
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ').trim()
  return line.length > maxChars ? `${head(line, maxChars - 1)}…` : line
}

function textIn(html: string): string {
  const document = createDocument(`<body>${html.replace(BREAK, ' <')}`, true)
  for (const node of Array.from(document.querySelectorAll('script, style'))) node.remove()
  return document.body?.textContent ?? ''
}

function linkOf({ link, bases }: Entry, base: string): string {
  const resolve = (from: string, to = ''): string =>
    URL.canParse(to, from) ? new URL(to, from).href : from
  const start = bases.reduce(resolve, base)
  if (!link || !URL.canParse(link, start)) return ''
  const { href } = new URL(link, start)
  return /^https?:/.test(href) && href.length <= MAX_LINK_CHARS ? href : ''
}
