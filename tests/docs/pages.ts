import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { marked } from 'marked'

export const ROOT = join(__dirname, '../..')

/** A fenced block. */
export interface Example {
  lang: string
  code: string
  /** The page and the heading above it, as a link would name them. */
  place: string
  page: Page
}

export interface Page {
  /** From the repository's root. */
  path: string
  anchors: string[]
  links: string[]
  /** Its inline code. */
  spans: string[]
  examples: Example[]
}

/** The anchor that GitHub gives a heading. */
function anchorOf(heading: string) {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}_ -]/gu, '')
    .replaceAll(' ', '-')
}

function readPage(path: string) {
  const page: Page = { path, anchors: [], links: [], spans: [], examples: [] }
  marked.walkTokens(marked.lexer(readFileSync(join(ROOT, path), 'utf8')), (token) => {
    if (token.type === 'heading') page.anchors.push(anchorOf(token.text))
    if (token.type === 'link' || token.type === 'image') page.links.push(token.href)
    if (token.type === 'codespan') page.spans.push(token.text)
    if (token.type === 'code') {
      const place = `${path}#${page.anchors.at(-1)}`
      page.examples.push({ lang: token.lang ?? '', code: token.text, place, page })
    }
  })
  return page
}

/** The folders of the workspaces, such as `external/maze`. */
export const WORKSPACES = ['packages', 'external']
  .flatMap((parent) => readdirSync(join(ROOT, parent)).map((name) => `${parent}/${name}`))
  .filter((folder) => existsSync(join(ROOT, folder, 'package.json')))

export function manifestOf(folder: string) {
  return JSON.parse(readFileSync(join(ROOT, folder, 'package.json'), 'utf8'))
}

function pagesIn(folder: string, pattern: RegExp) {
  return readdirSync(join(ROOT, folder))
    .filter((name) => pattern.test(name))
    .map((name) => readPage(folder ? `${folder}/${name}` : name))
}

export const PAGES = [
  ...pagesIn('', /^README.*\.md$/),
  ...['docs', 'docs/reference', 'docs/zh-CN'].flatMap((folder) => pagesIn(folder, /\.md$/)),
  ...WORKSPACES.flatMap((folder) => pagesIn(folder, /^(?!PERSONA).*\.md$/)),
]

export const isChinese = ({ path }: Page) => path.startsWith('docs/zh-CN/')

export const pageAt = (path: string) => PAGES.find((page) => page.path === path)

/** The Chinese page for an English page of the guide. */
export const twinOf = ({ path }: Page) => pageAt(path.replace(/^(docs\/)?/, 'docs/zh-CN/'))
