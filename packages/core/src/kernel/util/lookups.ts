import { withDeadline } from '@agentdir/kit'
import { Time } from 'koishi'
import { LRUCache } from 'lru-cache'

const MAX_ENTRIES = 10_000
const TIMEOUT_MS = 5 * Time.second
const RETRY_AFTER_MS = Time.minute

/** Facts that a platform has to be asked for, fetched ahead so that they can be read at once. */
export class Lookups<T> {
  private readonly known = new LRUCache<string, { value?: T; staleAt: number }>({
    max: MAX_ENTRIES,
  })
  private readonly asking = new Map<string, Promise<void>>()

  constructor(
    private readonly freshForMs: number,
    private readonly onError: (key: string, error: unknown) => void,
  ) {}

  get(key: string): T | undefined {
    return this.known.get(key)?.value
  }

  /** Callers that wait for the same key keep their order. */
  async fetch(key: string, ask: () => Promise<T>): Promise<void> {
    if ((this.known.get(key)?.staleAt ?? 0) > Date.now()) return
    const asking = this.asking.get(key) ?? this.ask(key, ask).finally(() => this.asking.delete(key))
    this.asking.set(key, asking)
    await asking
  }

  private async ask(key: string, ask: () => Promise<T>): Promise<void> {
    try {
      const value = await withDeadline({ ms: TIMEOUT_MS }, ask)
      this.known.set(key, { value, staleAt: Date.now() + this.freshForMs })
    } catch (error) {
      this.onError(key, error)
      this.known.set(key, { staleAt: Date.now() + RETRY_AFTER_MS })
    }
  }
}
