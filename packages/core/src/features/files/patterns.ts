import { escapeRegExp } from 'koishi'
import { ownSource } from '../../kernel/code/programs'
import { ToolError } from '../../kernel/util/tool-errors'
import matchMain from './match-main.js?text'
import type { FileContext } from './tool'

export const MAX_PATTERN_CHARS = 1000

const LIMITS = { cpuMs: 2000, hostCalls: 100_000 }
const GLOB_TOKEN = /\*\*\/|\*\*|\[[^\]]{1,100}\]|\{[^{}]*\}|./gsu

export interface Pattern {
  source: string
  flags: string
}

/** Gives the lines to match next, and is given back the indexes of those that matched. */
export type Search = AsyncGenerator<string[], void, number[]>

/**
 * Patterns come from strangers, and both compiling and matching one can take seconds. So that
 * happens in the sandbox, under its CPU limit, and never on the bot's own thread.
 */
export async function runSearch(
  { turn, signal, sandbox }: FileContext,
  pattern: Pattern,
  search: Search,
): Promise<void> {
  let failure: unknown
  async function next(hits: unknown): Promise<string | null> {
    const indexes = typeof hits === 'string' && hits ? hits.split(',').map(Number) : []
    const step = await search.next(indexes).catch((error: unknown) => void (failure = error))
    return step?.value?.join('\n') ?? null
  }

  const result = await sandbox.run({
    owner: turn.agent.name,
    main: ownSource('match', matchMain),
    input: pattern,
    host: ({ args }) => next(args),
    limits: LIMITS,
    signal,
  })
  if (failure) throw failure
  if (result.ok) return
  if (result.error.kind !== 'cpu') throw new ToolError(result.error.message)
  throw new ToolError('the search took too long; simplify the pattern, or give a narrower path')
}

/** The items whose paths match a glob. */
export async function filterByGlob<T>(
  context: FileContext,
  glob: string,
  items: T[],
  pathOf: (item: T) => string,
): Promise<T[]> {
  let found: T[] = []
  async function* search(): Search {
    const hits = yield items.map((item) => pathOf(item).replaceAll('\n', ' '))
    found = hits.flatMap((index) => items[index] ?? [])
  }
  const source = `^${translateGlob(glob.replace(/^\.\//, ''))}$`
  await runSearch(context, { source, flags: '' }, search())
  return found
}

/** Knows `*`, `**`, `?`, `[abc]` and `{a,b}`. Glob libraries would expand ranges on this thread. */
function translateGlob(glob: string): string {
  return glob.replace(GLOB_TOKEN, (token) => {
    if (token === '**/') return '(?:.*/)?'
    if (token === '**') return '.*'
    if (token === '*') return '[^/]*'
    if (token === '?') return '[^/]'
    if (/^\[.+\]$/s.test(token)) return token.replace(/^\[!/, '[^')
    if (/^\{.*\}$/s.test(token)) {
      return `(?:${token.slice(1, -1).split(',').map(translateGlob).join('|')})`
    }
    return escapeRegExp(token)
  })
}
