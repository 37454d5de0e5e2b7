import { createDocument, type Element } from '@mixmark-io/domino'
import { Readability } from '@mozilla/readability'
import { decodeBytes, oneLine } from '@agentdir/kit'
import { isUtf8 } from 'node:buffer'
import Turndown from 'turndown'
import type { Read, Source } from '../reading'
import { plain, table } from './markdown'
import { textOf } from './text'

const DECLARED_CHARSET = /<meta\s[^<>]{0,200}?charset=["']?([\w-]+)/i
const UNSEEN = 'script, style, noscript, template, svg, iframe, select, [hidden]'
const LEADS_NOWHERE = /^(?:#|javascript:|data:|$)/i
const MAX_SPAN = 1000

const turndown = new Turndown({
  headingStyle: 'atx',
  codeBlockStyle: 'fenced',
  bulletListMarker: '-',
})
  .addRule('picture', {
    filter: 'img',
    replacement: (_, image: Element) => oneLine(image.getAttribute('alt') ?? ''),
  })
  .addRule('link', {
    filter: 'a',
    replacement(text, link: Element) {
      const href = link.getAttribute('href') ?? ''
      return LEADS_NOWHERE.test(href) || !text.trim() ? text : `[${oneLine(text)}](${href})`
    },
  })
  .addRule('heading', {
    filter: ['h1', 'h2', 'h3', 'h4', 'h5', 'h6'],
    replacement: (_, { nodeName, textContent }: Element) =>
      `\n\n${'#'.repeat(Number(nodeName[1]))} ${oneLine(textContent)}\n\n`,
  })
  .addRule('cell', {
    filter: ['td', 'th'],
    replacement(text, cell: Element) {
      cellTexts.set(cell, text)
      return `\n\n${text}\n\n`
    },
  })
  .addRule('table', {
    // One that holds headings or tables only lays out the page.
    filter: (node: Element) =>
      node.nodeName === 'TABLE' && !node.querySelector('table, h1, h2, h3'),
    replacement: (_, node: Element) =>
      `\n\n${plain(oneLine(node.querySelector('caption')?.textContent ?? ''))}\n\n${table(gridOf(node))}\n\n`,
  })
// Backslashes in snake_case or 2*3 would only mislead a search and a model.
turndown.escape = plain

const cellTexts = new WeakMap<Element, string>()

export function read(source: Source): Read {
  const { bytes, url } = source
  // An editor that saves a page as UTF-8 leaves its old declaration in it.
  const start = Buffer.from(bytes.subarray(0, 2048)).toString('latin1')
  const declared = isUtf8(bytes) ? 'utf-8' : DECLARED_CHARSET.exec(start)?.[1]
  const html = url
    ? decodeBytes(bytes, source.charset ?? declared)
    : textOf({
        ...source,
        charset: source.charset ?? (/^utf/i.test(declared ?? '') ? '' : declared),
      })
  const document = createDocument(html, true)
  const title = oneLine(document.title) || undefined
  for (const node of Array.from(document.querySelectorAll(UNSEEN))) node.remove()
  if (!url) return { title, text: markdownOf(document.body) }

  // Domino lacks two things that Readability uses: the page's address, and lists to loop over.
  const base = document.querySelector('base')?.getAttribute('href') ?? ''
  Object.defineProperties(document, {
    documentURI: { value: url },
    baseURI: { value: URL.canParse(base, url) ? new URL(base, url).href : url },
  })
  const lists: object = Object.getPrototypeOf(document.getElementsByTagName('a'))
  Object.assign(lists, { [Symbol.iterator]: Array.prototype.values })
  const article = new Readability(document, { keepClasses: true }).parse()
  return { title, text: markdownOf(article?.content ?? document.body) }
}

export function markdownOf(html: string | Element | null): string {
  return turndown.turndown(html ?? '')
}

/** A cell that spans rows or columns stands in each, so that every row makes sense alone. */
function gridOf(node: Element): string[][] {
  const rows = Array.from(node.querySelectorAll('tr'))
  const grid = rows.map((): string[] => [])
  for (const [top, row] of rows.entries()) {
    let left = 0
    for (const cell of Array.from(row.children)) {
      while (grid[top]?.[left] !== undefined) left++
      const right = left + spanOf(cell, 'colspan')
      for (const line of grid.slice(top, top + spanOf(cell, 'rowspan'))) {
        for (let column = left; column < right; column++) line[column] = cellTexts.get(cell) ?? ''
      }
      left = right
    }
  }
  return grid
}

function spanOf(cell: Element, name: string): number {
  return Math.min(Math.max(Number(cell.getAttribute(name)) || 1, 1), MAX_SPAN)
}
