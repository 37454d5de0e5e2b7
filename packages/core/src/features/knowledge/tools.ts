import { untilAborted } from '@agentdir/kit'
import { addressOf } from '../../kernel/files/paths'
import { objectSchema, type ToolContext, type ToolOutput } from '../../kernel/gate/tool'
import type { InnerTool, ModelTool } from '../../kernel/gate/toolbox'
import type { Knowledge } from './knowledge'
import type { Passage } from './passages'
import { isKnowledgeFile } from './search-index'

interface Found extends Passage {
  /** The file's `agent://` address. */
  address: string
}

const DEFAULT_PASSAGES = 5
const MAX_PASSAGES = 20

const NOTHING_FOUND =
  "No passage matches. Try other words, in the documents' language, or say that they do not cover it."

/** The model's search of the agent's documents. */
export const searchKnowledge: ModelTool<{ query: string }, Knowledge> = {
  name: 'searchKnowledge',
  optional: true,
  schema: objectSchema({ query: { type: 'string' } }, ['query']),

  describe({ agent }) {
    if (!agent.files.some(isKnowledgeFile)) return undefined
    return (
      'Searches your documents. Search before you answer anything they may cover, and cite the ' +
      'file and heading. It matches words, so give keywords and their synonyms.'
    )
  },

  run: ({ query }, context, knowledge) => find(knowledge, query, DEFAULT_PASSAGES, context),
}

/** The same search for code, which finds the passages in `metadata.passages`. */
export const search: InnerTool<{ query: string; limit?: number }, Knowledge> = {
  name: 'search',
  helper: 'bm25(query)',
  byDefault: ({ files }) => files.some(isKnowledgeFile),
  schema: objectSchema(
    { query: { type: 'string' }, limit: { type: 'integer', minimum: 1, maximum: MAX_PASSAGES } },
    ['query'],
  ),

  run: ({ query, limit = DEFAULT_PASSAGES }, context, knowledge) =>
    find(knowledge, query, limit, context),
}

async function find(
  knowledge: Knowledge,
  query: string,
  limit: number,
  context: ToolContext,
): Promise<ToolOutput> {
  const { agent } = context.turn
  const searching = knowledge.search(agent.name, query, limit)
  const best = await untilAborted(context.signal, searching)
  const passages = best.map((passage) => ({ ...passage, address: addressOf(agent, passage.file) }))
  return { output: passages.map(render).join('\n\n') || NOTHING_FOUND, metadata: { passages } }
}

function render({ address, line, headings, text }: Found, index: number): string {
  const heading = headings.length > 0 ? `: ${headings.join(' > ')}` : ''
  return `[${index + 1}] ${address} (line ${line})${heading}\n${text}`
}
