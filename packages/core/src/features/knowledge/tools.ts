import { shorten, untilAborted } from '@agentdir/kit'
import { addressOf } from '../../kernel/files/paths'
import { objectSchema, type ToolContext } from '../../kernel/gate/tool'
import type { InnerTool, ModelTool } from '../../kernel/gate/toolbox'
import { isKnowledgeFile } from './files'
import type { Knowledge } from './knowledge'
import type { Meaning } from './meaning/meaning'
import type { Passage } from './passages'

export interface Finders {
  knowledge: Knowledge
  meaning: Meaning
}

interface Found extends Passage {
  /** The file's `agent://` address. */
  address: string
  /** Set where the passage has little of the query. */
  weak?: true
}

export const DEFAULT_PASSAGES = 5
const MAX_PASSAGES = 20
const WEAK_CHARS = 200

const NOTHING_FOUND =
  "No passage matches. Try other words, in the documents' language, or say that they do not cover it."

const ONLY_WEAK =
  'Only weak matches: they have few of your words. If one answers the question in other words, ' +
  'use it; to see all of one that is cut, search for its own words. Cite none that is about ' +
  'something else. If none answers, try other words, or say that the documents do not cover it.'

/** The model's search of the agent's documents. */
export const searchKnowledge: ModelTool<{ query: string }, Finders> = {
  name: 'searchKnowledge',
  optional: true,
  schema: objectSchema({ query: { type: 'string' } }, ['query']),

  describe({ agent }) {
    if (agent.knowledge.tool === false || !agent.files.some(isKnowledgeFile)) return undefined
    return (
      'Searches your documents. Search before you answer anything they may cover, and cite the ' +
      'file and heading. It matches words, so give keywords and their synonyms.'
    )
  },

  async run({ query }, context, finders) {
    const passages = await find(finders, query, DEFAULT_PASSAGES, context)
    const shown = passages.map((found, at) => (found.weak && at > 0 ? opening(found) : found))
    return { output: renderAll(shown), metadata: { passages } }
  },
}

/** The same search for code, which finds the passages in `metadata.passages`. */
export const search: InnerTool<{ query: string; limit?: number }, Finders> = {
  name: 'search',
  helper: 'bm25(query)',
  byDefault: ({ files }) => files.some(isKnowledgeFile),
  schema: objectSchema(
    { query: { type: 'string' }, limit: { type: 'integer', minimum: 1, maximum: MAX_PASSAGES } },
    ['query'],
  ),

  async run({ query, limit = DEFAULT_PASSAGES }, context, finders) {
    const passages = await find(finders, query, limit, context)
    return { output: renderAll(passages), metadata: { passages } }
  },
}

async function find(
  { knowledge, meaning }: Finders,
  query: string,
  limit: number,
  context: ToolContext,
): Promise<Found[]> {
  const { agent } = context.turn
  const searching = knowledge.search(agent.name, query, limit)
  const byWords = await untilAborted(context.signal, searching)
  const best = await meaning.join(byWords, query, context.turn, context.signal)
  return best.slice(0, limit).map(({ item, weak }) => ({
    ...item,
    address: addressOf(agent, item.file),
    ...(weak && { weak }),
  }))
}

/** A model cites what it is shown, so it sees only enough of a weak match to judge it. */
function opening(found: Found): Found {
  return { ...found, text: shorten(found.text, WEAK_CHARS) }
}

function renderAll(passages: Found[]): string {
  if (passages.length === 0) return NOTHING_FOUND
  const warning = passages.every(({ weak }) => weak) ? [ONLY_WEAK] : []
  return [...warning, ...passages.map(render)].join('\n\n')
}

function render({ file, address, line, headings, text, weak }: Found, index: number): string {
  // An address with escapes in it is no name to cite.
  const facts = [!address.endsWith(file) && file, `line ${line}`, weak && 'weak match']
  const heading = headings.length > 0 ? `: ${headings.join(' > ')}` : ''
  return `[${index + 1}] ${address} (${facts.filter(Boolean).join(', ')})${heading}\n${text}`
}
