import { parseAcl } from './parser'
import { Source, type Splice } from './source'
import type { AclAttribute, AclBlock, AclBody } from './syntax'

/** What can be written. `{}` stands for a block, which is made if it is missing. */
export type AclEdit = string | number | boolean | readonly string[] | Record<string, never>

type Item = AclAttribute | AclBlock

const INDENT = '  '
const ESCAPES: Record<string, string> = { '\n': 'n', '\r': 'r', '\t': 't' }

/**
 * Sets the value at a path such as `['will', 'names']`, or removes it. All else stays as it is
 * written, and so do the comments within what is removed. Throws an AclError for a broken text.
 */
export function editAcl(text: string, path: readonly string[], value?: AclEdit): string {
  const source = new Source(text)
  let body = parseAcl(text)
  let parent: Item | undefined
  for (const [depth, name] of path.entries()) {
    // As when they are read: of repeated blocks the first counts, of all else the last.
    const namesakes = (parent ? itemsOf(body) : body.blocks).filter((it) => it.name === name)
    const item = namesakes.at(parent ? -1 : 0)
    const isLast = depth === path.length - 1
    if (isLast && value === undefined) {
      return source.with(namesakes.flatMap((it) => source.erase(...extentOf(source, it))))
    }
    if (isLast && value !== undefined && !isBlock(value)) {
      if (item && 'value' in item) return source.with(replace(source, item, value))
      if (item) return editAcl(editAcl(text, path), path, value)
      return source.with([add(source, parent, name, `= ${spell(value)}`)])
    }

    const inside = item && bodyOf(item)
    if (!inside) {
      if (value === undefined) return text
      if (item) return editAcl(editAcl(text, path.slice(0, depth + 1)), path, value)
      const opened = add(source, parent, name, parent && 'value' in parent ? '= {}' : '{}')
      return editAcl(source.with([opened]), path, value)
    }
    parent = item
    body = inside
  }
  return text
}

function isBlock(value: AclEdit): value is Record<string, never> {
  return typeof value === 'object' && !Array.isArray(value)
}

function spell(value: AclEdit): string {
  if (Array.isArray(value)) return `[${value.map(spell).join(', ')}]`
  if (typeof value !== 'string') return JSON.stringify(value)
  return `"${value.replace(/["\\\n\r\t]/g, (it) => `\\${ESCAPES[it] ?? it}`)}"`
}

function itemsOf({ attributes, blocks }: AclBody): Item[] {
  return [...attributes, ...blocks].sort((a, b) => a.line - b.line || a.column - b.column)
}

function bodyOf(item: Item): AclBody | undefined {
  if (!('value' in item)) return item
  const { value } = item
  if (typeof value !== 'object' || value?.kind !== 'object') return undefined
  return { attributes: value.attributes, blocks: [] }
}

/** The numbers of its first and last tokens. */
function extentOf(source: Source, item: Item): [number, number] {
  const first = source.indexAt(item)
  return [first, source.endOfValue(first + ('value' in item ? 2 : item.labels.length + 1))]
}

function replace(source: Source, attribute: AclAttribute, value: AclEdit): Splice[] {
  const [key, last] = extentOf(source, attribute)
  const first = key + 2
  if (source.token(first).line === source.token(last).line) {
    const touchesNext = source.isWordAt(source.token(last).to)
    const text = spell(value) + (touchesNext ? ' ' : '')
    return [{ from: source.token(first).from, to: source.token(last).to, text }]
  }
  if (Array.isArray(value) && source.token(first).text === '[') {
    return replaceItems(source, first, last, value as string[])
  }
  const { from, to } = source.token(first)
  return [{ from, to, text: `${spell(value)} ` }, ...source.erase(first + 1, last)]
}

/** In a list over several lines, the items that stay keep their places beside their comments. */
function replaceItems(source: Source, opener: number, closer: number, wanted: string[]): Splice[] {
  const splices: Splice[] = []
  let kept = 0
  for (let at = opener + 1; at < closer; at = source.endOfValue(at) + 1) {
    const token = source.token(at)
    if (token.text === ',' || token.text === ';') continue
    if (token.kind === 'string' && token.value === wanted[kept]) kept++
    else splices.push(...source.erase(at, source.endOfValue(at)))
  }
  const added = wanted.slice(kept).map((it) => `${spell(it)},`)
  return [...splices, ...added.map((it) => insertBefore(source, closer, it))]
}

/** Adds an item at the end of a block, an object or the file. */
function add(source: Source, parent: Item | undefined, name: string, rest: string): Splice {
  const { text, lineEnd } = source
  if (!parent) {
    const gap = !text.trim() ? '' : lineEnd.repeat(/[\r\n]$/.test(text) ? 1 : 2)
    return { from: text.length, to: text.length, text: `${gap}${name} ${rest}${lineEnd}` }
  }

  const [, closer] = extentOf(source, parent)
  const before = source.token(closer - 1)
  const { from, line } = source.token(closer)
  if (before.text === '{' && before.line === line) {
    const indent = source.indentOf(line)
    const lines = ['', `${indent}${INDENT}${name} ${rest}`, indent]
    return { from: before.to, to: from, text: lines.join(lineEnd) }
  }

  const sibling = bodyOf(parent)?.attributes.at(-1)
  if (!sibling || sibling.line === parent.line) {
    return insertBefore(source, closer, `${name} ${rest}`)
  }
  const width = source.token(source.indexAt(sibling) + 1).column - sibling.column - 1
  const aligned = rest.startsWith('=') ? name.padEnd(width) : name
  return insertBefore(source, closer, `${aligned} ${rest}`, source.indentOf(sibling.line))
}

/** On a line of its own, if the closing bracket has one. */
function insertBefore(source: Source, closer: number, item: string, indent?: string): Splice {
  const before = source.token(closer - 1)
  const { from, line, column } = source.token(closer)
  if (before.line === line) return { from: before.to, to: before.to, text: `${INDENT}${item}` }
  const start = from - column + 1
  const text = (indent ?? source.indentOf(line) + INDENT) + item + source.lineEnd
  return { from: start, to: start, text }
}
