import type { ToolContext, ToolOutput } from '../../kernel/gate/tool'
import type { InnerTool } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'

export type FileParts = Pick<Kernel, 'files' | 'sandbox'>
export type FileTool<Input> = InnerTool<Input, FileParts>

/** A call of one of these tools, with what it works with. */
export type FileContext = Pick<ToolContext, 'turn' | 'signal'> & FileParts

export interface PageInput {
  limit: number
  cursor: string | number
}

export const PAGE_SCHEMA = {
  limit: { type: 'integer', minimum: 1, maximum: 1000, default: 200 },
  cursor: { type: ['string', 'integer'], pattern: '^\\d+$', minimum: 0, default: 0 },
}

/** One page of entries, with a footer that says how to get the next. */
export function pageOf(
  entries: string[],
  { limit, cursor }: PageInput,
  ifNone: string,
): ToolOutput {
  const start = Number(cursor)
  const page = entries.slice(start, start + limit)
  const end = start + page.length
  if (end >= entries.length) return { output: page.join('\n') || ifNone }
  return {
    output: [...page, `[There are more. Continue with cursor="${end}"]`].join('\n'),
    metadata: { next_cursor: String(end) },
  }
}
