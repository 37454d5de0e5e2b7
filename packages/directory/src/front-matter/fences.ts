import { type Problem, ProblemError } from '../diagnostics'
import { keyOf, type Repair } from './fields'

/** Where the front matter is: its fields are the lines from `start` up to `end`. */
export interface Extent {
  readonly start: number
  readonly end: number
  readonly body: string
  readonly repairs: readonly Repair[]
}

/** Word processors and input methods turn hyphens into other dashes. */
const FENCE = /^(?:-{3,}|[—–－][-—–－]*)\s*$/
const FENCE_WITH_LANGUAGE = /^--- ?([a-z]+)\s*$/i
const DATA_LANGUAGES = ['yaml', 'yml', 'json']
const CODE_FENCE = /^(```|~~~)/
/** Fields by which front matter is told from prose when its fences are wrong. */
const TELLING_KEYS = ['name', 'description', 'kind', 'cron']
const MAX_LINES_BEFORE = 20

/** Finds the front matter, also where a fence is misplaced or missing. */
export function findFrontMatter(
  lines: readonly string[],
  telling = TELLING_KEYS,
): Extent | undefined {
  const first = lines.findIndex((line) => line.trim())
  const opening = findOpening(lines, first, telling)
  if (opening === undefined && !isTelling(telling, lines[first])) return undefined

  const repairs: Repair[] = []
  const repair = (index: number, code: Problem['code']): void => {
    repairs.push({ line: index + 1, problem: { code } })
  }
  if (opening === undefined) repair(first, 'front-matter.no-opening')
  else if (opening > 0) repair(opening, 'front-matter.not-first')

  const start = opening === undefined ? first : opening + 1
  const closing = findClosing(lines, start)
  const end = closing ?? endOfFields(lines, start, telling)
  if (closing === undefined) repair(end - 1, 'front-matter.no-closing')
  for (const fence of [opening, closing]) {
    if (fence !== undefined && /^[—–－]/.test(lines[fence] ?? ''))
      repair(fence, 'front-matter.dash')
  }

  const before = lines.slice(0, opening ?? 0)
  const after = lines.slice(closing === undefined ? end : end + 1)
  return { start, end, body: joinBody(before, after), repairs }
}

function findOpening(
  lines: readonly string[],
  first: number,
  telling: string[],
): number | undefined {
  const firstLine = lines[first]?.trim() ?? ''
  const language = FENCE_WITH_LANGUAGE.exec(firstLine)?.[1]?.toLowerCase()
  if (language && !DATA_LANGUAGES.includes(language)) {
    throw new ProblemError({ code: 'front-matter.code', params: { language } }, first + 1)
  }
  if (language || FENCE.test(firstLine)) return first
  if (isTelling(telling, firstLine)) return undefined

  for (let index = first + 1; index <= first + MAX_LINES_BEFORE; index++) {
    const line = lines[index] ?? ''
    // What follows is an example of front matter, not this file's own.
    if (CODE_FENCE.test(line)) return undefined
    if (FENCE.test(line) && isTelling(telling, lines[index + 1])) return index
  }
  return undefined
}

/** A `---` that comes after a paragraph of prose is a rule in the body, not the closing fence. */
function findClosing(lines: readonly string[], start: number): number | undefined {
  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? ''
    if (FENCE.test(line) || line.trimEnd() === '...') return index
    const startsParagraph = !lines[index - 1]?.trim() && /^[^\s#}\]-]/.test(line)
    if (startsParagraph && keyOf(line) === undefined) return undefined
  }
  return undefined
}

function endOfFields(lines: readonly string[], start: number, telling: string[]): number {
  let end = start
  for (let index = start; index < lines.length; index++) {
    const line = lines[index] ?? ''
    if (!line.trim()) continue
    const followsField = index === end && keyOf(line) !== undefined
    const isHalfWrittenKey = index === end && index === lines.length - 1 && /^[\w-]+$/.test(line)
    if (!followsField && !isHalfWrittenKey && !isTelling(telling, line) && !/^\s/.test(line)) break
    end = index + 1
  }
  return end
}

/** Keeps a title above the front matter, but not a code fence copied along from a chat. */
function joinBody(before: readonly string[], after: readonly string[]): string {
  const title = before.join('\n').trim()
  const rest = after.join('\n').trim()
  if (CODE_FENCE.test(title)) return rest.replace(/\n(```|~~~)$/, '').trim()
  return rest && `${title}\n\n${rest}`.trim()
}

function isTelling(telling: string[], line = ''): boolean {
  return telling.includes(keyOf(line)?.toLowerCase() ?? '')
}
