import { posix } from 'node:path'
import type { AgentFile } from '@agentdir/directory'
import { normalizePath, relativeTo } from '../../kernel/files/paths'
import { MAX_READ_BYTES } from '../../kernel/files/tree'
import { objectSchema } from '../../kernel/gate/tool'
import { ToolError } from '../../kernel/util/tool-errors'
import { filterByGlob, MAX_PATTERN_CHARS, type Pattern, runSearch, type Search } from './patterns'
import { shortenLine, splitLines } from './read'
import { type FileContext, type FileTool, PAGE_SCHEMA, type PageInput, pageOf } from './tool'

interface GrepInput extends PageInput {
  pattern: string
  path: string
  glob?: string
  context: number
  '-i': boolean
  output_mode: 'content' | 'files_with_matches' | 'count' | 'summary'
}

export const grep: FileTool<GrepInput> = {
  name: 'grep',
  helper: 'grep(pattern)',
  byDefault: () => true,
  schema: objectSchema(
    {
      pattern: { type: 'string', maxLength: MAX_PATTERN_CHARS },
      path: { type: 'string', default: '.' },
      glob: { type: 'string', maxLength: MAX_PATTERN_CHARS },
      context: { type: 'integer', minimum: 0, maximum: 20, default: 0 },
      '-i': { type: 'boolean', default: false },
      output_mode: {
        enum: ['content', 'files_with_matches', 'count', 'summary'],
        default: 'content',
      },
      ...PAGE_SCHEMA,
    },
    ['pattern'],
  ),

  async run(input, { turn, signal }, { files, sandbox }) {
    const context = { turn, signal, files, sandbox }
    const chosen = await filesToSearch(input, context)
    const wanted = input.output_mode === 'summary' ? Infinity : Number(input.cursor) + input.limit
    const entries: string[] = []
    const unread: string[] = []
    let total = 0

    async function* search(): Search {
      for (const { path } of chosen.filter(({ size }) => size <= MAX_READ_BYTES)) {
        const text = await files.readText(turn, path).catch((error: unknown) => {
          if (!(error instanceof ToolError)) throw error
          // One scanned PDF must not end the search of a whole folder.
          unread.push(path)
        })
        const lines = splitLines(text ?? '')
        const hits = lines.length > 0 ? yield lines : []
        total += hits.length
        // One more than is wanted shows that there is another page.
        if (hits.length > 0) entries.push(...report(input, path, lines, hits, wanted + 1))
        if (entries.length > wanted) return
      }
    }
    await runSearch(context, patternOf(input), search())

    const page =
      input.output_mode === 'summary'
        ? { output: `${total} matches in ${entries.length} files` }
        : pageOf(entries, input, 'No matches.')
    const skipped = chosen.filter(({ size }) => size > MAX_READ_BYTES).map(({ path }) => path)
    const lines = [page.output]
    if (skipped.length > 0) lines.push(`[Too large to search: ${skipped.join(', ')}]`)
    if (unread.length > 0) lines.push(`[Could not be read: ${unread.join(', ')}]`)
    return { ...page, output: lines.join('\n') }
  },
}

/** A3S's patterns are Rust's, which may start with `(?i)`. */
function patternOf({ pattern, '-i': ignoreCase }: GrepInput): Pattern {
  const source = pattern.replace(/^\(\?i\)/, '')
  const unicode = /\\[pPu]\{/.test(source) ? 'u' : ''
  return { source, flags: unicode + (ignoreCase || source !== pattern ? 'i' : '') }
}

async function filesToSearch(input: GrepInput, context: FileContext): Promise<AgentFile[]> {
  const folder = normalizePath(context.turn.agent, input.path)
  const files = await context.files.list(context.turn, folder)
  if (!input.glob) return files

  // As in ripgrep, a glob without a slash is about the name, at any depth.
  const byName = !input.glob.includes('/')
  return filterByGlob(context, input.glob, files, ({ path }) =>
    byName ? posix.basename(path) : relativeTo(folder, path),
  )
}

function report(
  { output_mode, context }: GrepInput,
  path: string,
  lines: string[],
  hits: number[],
  limit: number,
): string[] {
  if (output_mode === 'count') return [`${path}:${hits.length}`]
  if (output_mode !== 'content') return [path]

  return hits.slice(0, limit).map((hit) => {
    const first = Math.max(0, hit - context)
    const shown = lines.slice(first, hit + context + 1).map((line, offset) => {
      const mark = first + offset === hit ? ':' : '-'
      return `${path}${mark}${first + offset + 1}${mark}${shortenLine(line)}`
    })
    return shown.join('\n')
  })
}
