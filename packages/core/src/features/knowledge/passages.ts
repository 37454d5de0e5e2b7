import { head } from '@agentdir/kit'
import { kindOf } from '../reader'

/** A piece of a document, short enough to hand to the model. */
export interface Passage {
  /** From the top of the agent's folder. */
  file: string
  /** The headings above the text, outermost first. */
  headings: string[]
  /** Where the text starts, counted from 1. */
  line: number
  text: string
}

interface Heading {
  level: number
  title: string
  start: number
  end: number
}

interface Section {
  headings: string[]
  start: number
  end: number
}

const MAX_PASSAGE_CHARS = 1000
/** A break earlier than this would leave a scrap, so a worse kind of break is preferred. */
const MIN_PASSAGE_CHARS = 200
const MAX_HEADING_CHARS = 120
const MAX_TABLE_HEADER_CHARS = 600

const MARKDOWN_FILE = /\.(md|markdown|mdx|md\.txt)$/i
/** The first line must look like a field, since a document may also open with a rule. */
const FRONT_MATTER = /^---[ \t]*\n(?:(?=[^\s:]+:)[^]*?\n)??(?:---|\.\.\.)[ \t]*(?:\n|$)/
const FENCE = /^[ \t]*(?:[-*+] |\d+\. )?(?<fence>`{3,}(?![^`\n]*`)|~{3,}(?!~))(?<info>.*)$/
const HASH_HEADING = /^ {0,3}(?<hashes>#{1,6})[ \t\u3000](?<hashed>.*)$/
const UNDERLINED_HEADING = /^(?<underlined>[^\s>|*#-].*)\n(?<rule>={3,}|-{3,})[ \t]*$/
const TABLE_HEADER = /^\|.*\n\| ?:?-[ :|-]*$/gm
const LANDMARK = [FENCE, HASH_HEADING, UNDERLINED_HEADING].map(({ source }) => source).join('|')

/** Best first: after a paragraph, a line, a sentence, a word. */
const BREAKS = [/\n[ \t]*\n/g, /\n/g, /[。！？；]|[.!?] /g, /[\s，、]/g]

/** Splits a document by heading, and what is still too long by paragraph. */
export function* passagesOf(file: string, content: string): Generator<Passage> {
  const sections =
    MARKDOWN_FILE.test(file) || kindOf(file)
      ? sectionsOf(content)
      : [{ headings: [], start: 0, end: content.length }]
  const lineAt = lineCounter(content)
  const headerAt = headerFinder(content)

  for (const { headings, start, end } of sections) {
    for (let at = start; at < end;) {
      const piece = firstPiece(content.slice(at, end))
      const text = piece.trim()
      const from = at + piece.indexOf(text)
      if (text) yield { file, headings, line: lineAt(from), text: headerAt(from) + text }
      at += piece.length
    }
  }
}

function* sectionsOf(content: string): Generator<Section> {
  let start = FRONT_MATTER.exec(content)?.[0].length ?? 0
  let path: Heading[] = []

  const sectionBefore = (next?: Heading): Section => {
    const own = path.at(-1)
    const end = next?.start ?? content.length
    // A heading with nothing at all under it is its own text, or it could never be found.
    const bare = own && (!next || next.level <= own.level) && !content.slice(start, end).trim()
    return { headings: path.map(({ title }) => title), start: bare ? own.start : start, end }
  }

  for (const heading of headingsOf(content, start)) {
    yield sectionBefore(heading)
    path = [...path.filter(({ level }) => level < heading.level), heading]
    start = heading.end
  }
  yield sectionBefore()
}

function* headingsOf(content: string, from: number): Generator<Heading> {
  const landmarks = new RegExp(LANDMARK, 'gm')
  landmarks.lastIndex = from
  let openFence: string | undefined

  for (const match of content.matchAll(landmarks)) {
    const { fence, info, hashes, hashed, underlined, rule } = match.groups ?? {}
    if (openFence) {
      if (fence?.startsWith(openFence) && !info?.trim()) openFence = undefined
    } else if (fence) {
      openFence = fence
    } else {
      const level = hashes?.length ?? (rule?.startsWith('=') ? 1 : 2)
      const written = hashed ?? underlined ?? ''
      const title = head(written, MAX_HEADING_CHARS).replace(/\s#+\s*$/, '')
      // An overlong heading stays in the text as well, so that none of it is lost.
      const end = match.index + (written.length > MAX_HEADING_CHARS ? 0 : match[0].length)
      yield { level, title: title.trim(), start: match.index, end }
    }
  }
}

function firstPiece(text: string): string {
  if (text.length <= MAX_PASSAGE_CHARS) return text
  const longest = head(text, MAX_PASSAGE_CHARS)
  for (const pattern of BREAKS) {
    const last = [...longest.matchAll(pattern)].at(-1)
    if (last && last.index >= MIN_PASSAGE_CHARS) return text.slice(0, last.index + last[0].length)
  }
  return longest
}

/**
 * Gives the header of the table that each offset is in, without which its rows mean nothing. The
 * offsets must not decrease.
 */
function headerFinder(content: string): (offset: number) => string {
  const headers = new RegExp(TABLE_HEADER)
  const tableEnd = /\n(?!\|)/g
  let table = { header: '', start: 0, end: 0 }
  return (offset) => {
    while (table.end <= offset) {
      headers.lastIndex = table.end
      const match = headers.exec(content)
      tableEnd.lastIndex = headers.lastIndex
      table = match
        ? {
            header: `${head(match[0], MAX_TABLE_HEADER_CHARS)}\n`,
            start: match.index,
            end: tableEnd.exec(content)?.index ?? Infinity,
          }
        : { header: '', start: Infinity, end: Infinity }
    }
    return offset > table.start ? table.header : ''
  }
}

/** Gives the line of each offset; the offsets must not decrease. */
function lineCounter(content: string): (offset: number) => number {
  let line = 1
  let lineEnd = content.indexOf('\n')
  return (offset) => {
    while (lineEnd !== -1 && lineEnd < offset) {
      line++
      lineEnd = content.indexOf('\n', lineEnd + 1)
    }
    return line
  }
}
