import { setImmediate } from 'node:timers/promises'
import { nearest } from '@agentdir/directory'
import { estimateTokens, head, oneLine } from '@agentdir/kit'
import { createRanking, type Ranking } from '../util/ranking'
import { ToolError } from '../util/tool-errors'

/** A catalogue that would cost more than this is searched instead of read. */
const MAX_LISTED_TOKENS = 2000
export const MAX_FOUND = 8
/** Indexing blocks, so it reads this much of an entry, and lets the bot work between batches. */
const MAX_INDEXED_CHARS = 1024
const BATCH_SIZE = 8

/** A skill, or a tool of an MCP server. */
interface Entry {
  readonly name: string
  readonly description: string
}

/** A list never changes: a reload or a server's news replaces it, and its index goes with it. */
const indexes = new WeakMap<readonly Entry[], Promise<Ranking<Entry>>>()

export function isShortEnough(listing: string): boolean {
  return estimateTokens(listing) <= MAX_LISTED_TOKENS
}

/** The entries that share words with the query, best first. The first search builds the index. */
export async function searchCatalogue<T extends Entry>(
  entries: readonly T[],
  query: string,
): Promise<T[]> {
  const index = indexes.get(entries) ?? buildIndex(entries)
  indexes.set(entries, index)
  return (await index).best(splitCamelCase(query), entries.length) as T[]
}

async function buildIndex(entries: readonly Entry[]): Promise<Ranking<Entry>> {
  const ranking = await createRanking(searchableText)
  for (const [position, entry] of entries.entries()) {
    if (position % BATCH_SIZE === 0) await setImmediate()
    ranking.add(entry)
  }
  return ranking
}

/** The name comes twice, since it says most about the entry. */
function searchableText({ name, description }: Entry): string {
  return splitCamelCase(head(`${name} ${name} ${description}`, MAX_INDEXED_CHARS))
}

/** Keeps the whole word too, so that both `github` and `issue` find `createIssue` on GitHub. */
function splitCamelCase(text: string): string {
  return text.replace(/[A-Za-z]+/g, (word) => {
    const parts = word.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    return parts === word ? word : `${word} ${parts}`
  })
}

/** One entry of a catalogue, kept to one line. */
export function bullet(name: string, description: string): string {
  const text = oneLine(description)
  return text ? `- ${name}: ${text}` : `- ${name}`
}

const MAX_LISTED = 30

/** The error for a name that the model got wrong, with the names that it could have meant. */
export function unknownName(kind: string, name: string, known: string[]): ToolError {
  const problem = `there is no ${kind} "${name}".`
  if (known.length === 0) return new ToolError(`${problem} This agent has none.`)

  const guess = nearest(name, known)
  const hint = guess ? ` Did you mean "${guess}"?` : ''
  const more = known.length > MAX_LISTED ? ', …' : ''
  return new ToolError(
    `${problem}${hint} There are: ${known.slice(0, MAX_LISTED).join(', ')}${more}`,
  )
}
