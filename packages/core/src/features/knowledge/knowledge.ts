import type { Agent } from '@agentdir/directory'
import { Library } from './library'
import type { Passage } from './passages'
import { isKnowledgeFile } from './sources'

/** How long a search waits for edits to be indexed, before it answers from what there is. */
const EDIT_WAIT_MS = 2000

/** The documents under each agent's `knowledge/`, kept searchable. */
export class Knowledge {
  private readonly libraries = new Map<string, Library>()
  private closed = false

  constructor(private readonly options: { onError(error: unknown): void }) {}

  /** Follows an agent that has loaded, reloaded or gone. The indexing runs in the background. */
  update(name: string, agent: Agent | undefined): void {
    if (this.closed) return
    if (!agent?.files.some(isKnowledgeFile)) {
      this.libraries.get(name)?.close()
      this.libraries.delete(name)
      return
    }
    const library = this.libraries.get(name) ?? new Library((error) => this.options.onError(error))
    this.libraries.set(name, library)
    library.update(agent)
  }

  /** The passages that best answer a query, best first. */
  async search(name: string, query: string, limit: number): Promise<Passage[]> {
    const library = this.libraries.get(name)
    if (!library) return []
    // Half an index would give a wrong "nothing found", so the first one is waited for in full.
    await (library.complete ? atMost(EDIT_WAIT_MS, library.indexed) : library.indexed)
    const replaced = this.libraries.get(name) !== library
    return replaced ? this.search(name, query, limit) : library.best(query, limit)
  }

  close(): void {
    this.closed = true
    for (const library of this.libraries.values()) library.close()
    this.libraries.clear()
  }
}

function atMost(ms: number, work: Promise<void>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms)
    void work.finally(() => {
      clearTimeout(timer)
      resolve()
    })
  })
}
