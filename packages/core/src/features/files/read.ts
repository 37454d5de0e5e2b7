import { head } from '@agentdir/kit'
import { CODE_OUTPUT_CHARS } from '../../kernel/files/overflow'
import { normalizePath } from '../../kernel/files/paths'
import { objectSchema } from '../../kernel/gate/tool'
import { ToolError } from '../../kernel/util/tool-errors'
import type { FileTool } from './tool'

const DEFAULT_LINES = 2000
const MAX_LINE_CHARS = 2000
/** Leaves room for one more line and the footer, so that the gate never cuts the footer off. */
const PAGE_CHARS = CODE_OUTPUT_CHARS - 2 * MAX_LINE_CHARS

interface ReadInput {
  file_path: string
  offset: number
  limit?: number
  /** The text itself, without line numbers: what `readFile` gives. */
  raw: boolean
}

export const read: FileTool<ReadInput> = {
  name: 'read',
  helper: 'readFile(path)',
  byDefault: () => true,
  schema: objectSchema(
    {
      file_path: { type: 'string' },
      offset: { type: 'integer', minimum: 0, default: 0 },
      limit: { type: 'integer', minimum: 1 },
      raw: { type: 'boolean', default: false },
    },
    ['file_path'],
  ),

  async run({ file_path, offset, limit, raw }, { turn }, { files }) {
    const path = normalizePath(turn.agent, file_path)
    const text = await files.readText(turn, path)
    if (text === undefined) throw new ToolError(`"${path}" is not a text file`)
    if (raw && offset === 0 && limit === undefined) return { output: text, whole: true }

    const lines = splitLines(text)
    if (offset > 0 && offset >= lines.length) {
      throw new ToolError(`"${path}" has only ${lines.length} lines; give a smaller offset`)
    }
    const metadata = { total_lines: lines.length }
    if (raw) {
      const output = lines.slice(offset, offset + (limit ?? Infinity)).join('\n')
      return { output, metadata, whole: true }
    }
    return { output: numberedPage(lines, offset, limit ?? DEFAULT_LINES), metadata }
  },
}

export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
}

export function shortenLine(line: string): string {
  if (line.length <= MAX_LINE_CHARS) return line
  return `${head(line, MAX_LINE_CHARS)}… [the line has ${line.length} characters]`
}

function numberedPage(lines: string[], offset: number, limit: number): string {
  const page: string[] = []
  let size = 0
  for (const line of lines.slice(offset, offset + limit)) {
    if (size > PAGE_CHARS) break
    const numbered = `${String(offset + page.length + 1).padStart(6)}\t${shortenLine(line)}`
    page.push(numbered)
    size += numbered.length + 1
  }

  const end = offset + page.length
  if (end < lines.length) {
    page.push(`[Lines ${offset + 1} to ${end} of ${lines.length}. Continue with offset=${end}]`)
  }
  return page.join('\n')
}
