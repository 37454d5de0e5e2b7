export interface SplitRules {
  limit: number
  /** What a text counts for on the platform, which is never less than its length. */
  sizeOf(text: string): number
  /** Whether a code fence that is cut must be closed, and opened again. */
  fences?: boolean
  /** How full a part must be before a natural break may end it. */
  minFill?: number
}

/** The places to cut behind, best first: paragraphs, lines, sentences, clauses, words. */
const BREAKS = [/\n[ \t]*\n/g, /\n/g, /[。！？…][”’」』）]*|[.!?] /g, /[，；、]|[,;] /g, / /g]
const FENCE = /^[ \t]*(`{3,12}(?!.*`)|~{3,12})(.*)$/gm
const LANGUAGE = /^[\w+#-]{1,20}$/
const MAX_CLOSING_LENGTH = 13
const DEFAULT_MIN_FILL = 0.4

const graphemes = new Intl.Segmenter()

interface Fence {
  marker: string
  language: string
  start: number
  end: number
}

/** The code fence that is still open at the end of `text`. */
function openFence(text: string): Fence | undefined {
  let open: Fence | undefined
  for (const { 0: line, 1: marker = '', 2: info = '', index } of text.matchAll(FENCE)) {
    if (!open) {
      const language = LANGUAGE.exec(info.trim())?.[0] ?? ''
      open = { marker, language, start: index, end: index + line.length }
    } else if (marker.startsWith(open.marker) && !info.trim()) {
      open = undefined
    }
  }
  return open
}

/** Takes off blank lines at both ends, but not the indentation of a first line of code. */
function trimLines(text: string): string {
  return text.trimEnd().replace(/^\s*\n|^ (?! )/, '')
}

function longestFit(text: string, room: number, { sizeOf }: SplitRules): number {
  let [low, high] = [1, Math.min(room, text.length)]
  while (low < high) {
    const middle = Math.ceil((low + high) / 2)
    if (sizeOf(text.slice(0, middle)) <= room) low = middle
    else high = middle - 1
  }
  return low
}

function findCut(text: string, rules: SplitRules): number {
  const { limit, fences, minFill = DEFAULT_MIN_FILL } = rules
  const end = longestFit(text, fences ? limit - MAX_CLOSING_LENGTH : limit, rules)
  const fitting = text.slice(0, end)
  const earliest = end * minFill

  const fence = fences ? openFence(fitting) : undefined
  if (fence && fence.start >= earliest) return fence.start
  for (const pattern of BREAKS) {
    const last = [...fitting.matchAll(pattern)].at(-1)
    const cut = last ? last.index + last[0].length : 0
    if (cut >= earliest && cut > (fence ? fence.end + 1 : 0)) return cut
  }
  const boundary = graphemes.segment(text.slice(0, end + 2)).containing(end)?.index ?? 0
  return boundary >= earliest ? boundary : end
}

/** Cuts a text at natural places into trimmed parts within the limit, none of them empty. */
export function split(text: string, rules: SplitRules): string[] {
  const parts: string[] = []
  let rest = trimLines(text)
  const unclosed = rules.fences && openFence(rest)
  if (unclosed) rest += `\n${unclosed.marker}`

  while (rest.length > rules.limit || rules.sizeOf(rest) > rules.limit) {
    const cut = findCut(rest, rules)
    const head = rest.slice(0, cut)
    const fence = rules.fences && openFence(head)
    rest = rest.slice(cut)
    if (fence) {
      parts.push(`${head.replace(/\n$/, '')}\n${fence.marker}`)
      const [nextLine = ''] = rest.split('\n', 1)
      const closesNext = nextLine.trim() === fence.marker
      rest = closesNext ? rest.slice(nextLine.length) : `${fence.marker}${fence.language}\n${rest}`
    } else {
      parts.push(head)
    }
  }
  return [...parts, rest].map(trimLines).filter(Boolean)
}
