/**
 * Settles as `work` does, but stops waiting for it at an abort, or `graceMs` after one, and rejects
 * with the signal's reason.
 */
export function untilAborted<T>(signal: AbortSignal, work: Promise<T>, graceMs = 0): Promise<T> {
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined
    const giveUp = (): void => {
      if (graceMs > 0) timer = setTimeout(() => reject(signal.reason), graceMs)
      else reject(signal.reason)
    }
    if (signal.aborted) giveUp()
    else signal.addEventListener('abort', giveUp, { once: true })

    void work.then(resolve, reject).finally(() => {
      clearTimeout(timer)
      signal.removeEventListener('abort', giveUp)
    })
  })
}

interface Deadline {
  signal?: AbortSignal
  ms: number
  late?: () => Error
}

/** Runs `work` with a signal that follows `signal`, and that aborts with `late()` after `ms`. */
export async function withDeadline<T>(
  { signal, ms, late = () => new Error(`no answer in ${ms / 1000} s`) }: Deadline,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted()
  const controller = new AbortController()
  const follow = (): void => controller.abort(signal?.reason)
  const timer = setTimeout(() => controller.abort(late()), ms)
  signal?.addEventListener('abort', follow)
  try {
    return await untilAborted(controller.signal, work(controller.signal))
  } finally {
    clearTimeout(timer)
    signal?.removeEventListener('abort', follow)
  }
}
