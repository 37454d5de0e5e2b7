/** A time limit that has been set. */
export interface Deadline {
  /** Aborts when the time is up. */
  signal: AbortSignal
  cancel(): void
}

const RECHECK_MS = 100

/** The time that a turn spends waiting for people and MCP servers, which its code is not charged. */
export class WaitClock {
  private open = 0
  private since = 0
  private totalMs = 0

  async during<T>(waiting: Promise<T>): Promise<T> {
    if (this.open++ === 0) this.since = performance.now()
    try {
      return await waiting
    } finally {
      if (--this.open === 0) this.totalMs += performance.now() - this.since
    }
  }

  /** A limit on a clock that stands still during waits. */
  deadline(ms: number): Deadline {
    const controller = new AbortController()
    const end = this.clock() + ms
    const check = (): void => {
      const left = end - this.clock()
      if (left <= 0) controller.abort()
      else timer = setTimeout(check, this.open > 0 ? Math.max(left, RECHECK_MS) : left)
    }
    let timer = setTimeout(check, ms)
    return { signal: controller.signal, cancel: () => clearTimeout(timer) }
  }

  private clock(): number {
    return (this.open > 0 ? this.since : performance.now()) - this.totalMs
  }
}
