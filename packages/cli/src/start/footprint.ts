// Node and glibc are tuned for speed on a large machine. A bot waits seconds for its model, and
// often shares a gigabyte with its QQ client, so its process is tuned for memory.

/** By default the young generation of each thread grows to 32 MiB, and on Node 24 further. */
const YOUNG_GENERATION = '--max-semi-space-size=2'

/** By default a busy heap may grow to four times what it holds before it is collected. */
const OLD_GENERATION = '--heap-growing-percent=30'

/**
 * Has glibc give back blocks of this size as they are freed. V8's compilers work in such blocks, and
 * would leave tens of MiB behind after SQLite and QuickJS. Other systems ignore it.
 */
const ALLOCATOR = { MALLOC_MMAP_THRESHOLD_: String(32 * 1024) }

/** Options for `fork`. What the operator has set wins, in the environment or on Node's command line. */
export function frugalOptions(): { execArgv: string[]; env: NodeJS.ProcessEnv } {
  // A flag would override NODE_OPTIONS.
  const isChosen = /--max[-_]semi[-_]space[-_]size/.test(process.env.NODE_OPTIONS ?? '')
  return {
    execArgv: [...(isChosen ? [] : [YOUNG_GENERATION]), OLD_GENERATION, ...process.execArgv],
    env: { ...ALLOCATOR, ...process.env },
  }
}
