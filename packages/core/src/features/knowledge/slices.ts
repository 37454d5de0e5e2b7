import { setImmediate } from 'node:timers/promises'

/** How long a loop holds the event loop before it lets other work run. */
const SLICE_MS = 2

/** Runs loops in slices of time. Its loops share a slice, since many short ones make a long one. */
export class Slices {
  private end = performance.now() + SLICE_MS

  /** Once `signal` is aborted, the loops leave the rest of their items. */
  constructor(private readonly signal?: AbortSignal) {}

  async each<T>(items: Iterable<T>, work: (item: T) => void): Promise<void> {
    for (const item of items) {
      if (performance.now() > this.end) {
        await setImmediate()
        this.end = performance.now() + SLICE_MS
      }
      if (this.signal?.aborted) return
      work(item)
    }
  }
}
