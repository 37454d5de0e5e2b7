import { setTimeout as sleep } from 'node:timers/promises'
import type { Agent } from '@agentdir/directory'
import type { Match } from '../../kernel/util/ranking'
import { isKnowledgeFile } from './files'
import type { Passage } from './passages'
import { Readings } from './readings'
import { SearchIndex } from './search-index'

/** How long a search waits for edits to be indexed, before it answers from what there is. */
const EDIT_WAIT_MS = 2000

/** The documents under each agent's `knowledge/`, kept searchable. */
export class Knowledge {
  private readonly indexes = new Map<string, SearchIndex>()
  private closed = false

  constructor(
    private readonly onError: (error: unknown) => void,
    private readonly readings = new Readings(),
  ) {}

  /** Follows an agent that has loaded, reloaded or gone. The indexing runs in the background. */
  update(name: string, agent: Agent | undefined): void {
    if (this.closed) return
    if (!agent?.files.some(isKnowledgeFile)) {
      this.indexes.get(name)?.close()
      this.indexes.delete(name)
      return
    }
    const index = this.indexes.get(name) ?? new SearchIndex(this.onError, this.readings)
    this.indexes.set(name, index)
    index.update(agent)
  }

  /** The passages that best answer a query, best first. */
  async search(name: string, query: string, limit: number): Promise<Match<Passage>[]> {
    const index = this.indexes.get(name)
    if (!index) return []
    // Half an index would give a wrong "nothing found", so the first one is waited for in full.
    const patience = index.complete ? [sleep(EDIT_WAIT_MS, undefined, { ref: false })] : []
    await Promise.race([index.indexed, ...patience])
    const replaced = this.indexes.get(name) !== index
    return replaced ? this.search(name, query, limit) : index.best(query, limit)
  }

  /** All of an agent's passages, once no edit is left to index. */
  async passages(name: string): Promise<Passage[]> {
    return (await this.settled(name))?.passages() ?? []
  }

  /** The files that are named as text and are none, once no edit is left to index. */
  async binaries(name: string): Promise<string[]> {
    return (await this.settled(name))?.binaries() ?? []
  }

  close(): void {
    this.closed = true
    for (const index of this.indexes.values()) index.close()
    this.indexes.clear()
  }

  private async settled(name: string): Promise<SearchIndex | undefined> {
    const indexed = this.indexes.get(name)?.indexed
    await indexed
    const index = this.indexes.get(name)
    return index?.indexed === indexed ? index : this.settled(name)
  }
}
