import { setTimeout as sleep } from 'node:timers/promises'

/** Polls until `probe` gives something truthy, and returns that. */
export async function until<T>(probe: () => T | Promise<T>, what = String(probe), ms = 30_000) {
  const deadline = performance.now() + ms
  for (;;) {
    const value = await probe()
    if (value) return value
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`)
    await sleep(5)
  }
}

/** A promise that the test settles, to hold a model or a tool at a chosen point. */
export function latch() {
  let open!: () => void
  const opened = new Promise<void>((resolve) => (open = resolve))
  return { open, opened }
}
