import { readFile } from 'node:fs/promises'
import { availableParallelism } from 'node:os'
import { messageOf } from '@agentdir/kit'
import { Nesting } from './nesting'
import { type Pool, Run } from './run'
import { Scheduler } from './scheduler'
import { Threads } from './threads'
import type { RunError, RunRequest, RunResult, Source } from './types'
import { Wasm } from './wasm'

const MAX_DEFAULT_WORKERS = 4
const DEFAULT_IDLE_MS = 60_000
const DISPOSED: RunError = { kind: 'aborted', message: 'the sandbox was shut down' }

export interface SandboxOptions {
  /** How many runs compute at once. Default: one a core, at most 4. */
  workers?: number
  /** How long the last thread with nothing to do stays. Default: a minute. */
  idleMs?: number
  /**
   * Modules that any run can import, by their `file`, without paying to parse them. Each run finds
   * them newly loaded. They are plain JavaScript, import only each other and `sandbox:host`, and
   * while loading neither await, call out, nor use the time or random numbers.
   */
  modules?: Source[]
}

/** Once for the process, so that a reloaded plugin keeps the code that V8 has optimised. */
let compiled: Promise<object> | undefined

async function compileEngine(): Promise<object> {
  return Wasm.compile(await readFile(require.resolve('@jitl/quickjs-wasmfile-release-sync/wasm')))
}

/** Runs JavaScript in QuickJS on worker threads. Nothing starts until the first run. */
export class Sandbox {
  private readonly pool: Pool
  private readonly runs = new Set<Run>()
  private readonly modules: ReadonlyMap<string, Source>
  private disposed = false

  constructor(options: SandboxOptions = {}) {
    const { workers = Math.min(availableParallelism(), MAX_DEFAULT_WORKERS) } = options
    if (!Number.isInteger(workers) || workers < 1) {
      throw new RangeError(`"workers" must be a whole number, 1 or more, not ${workers}`)
    }
    this.modules = new Map(options.modules?.map((source) => [source.file, source]))
    this.pool = {
      scheduler: new Scheduler(workers),
      threads: new Threads(options.idleMs ?? DEFAULT_IDLE_MS),
      nesting: new Nesting(),
    }
  }

  /**
   * Runs the request in a fresh engine. Whatever the guest does, the promise resolves; it rejects
   * only for a limit that is not a number or an input that is not JSON.
   */
  async run(request: RunRequest): Promise<RunResult> {
    if (this.disposed) return { ok: false, error: { ...DISPOSED }, logs: [] }
    const run = new Run(this.pool, request)
    this.runs.add(run)
    try {
      run.enqueue({ wasm: await (compiled ??= compileEngine()), modules: this.modules })
    } catch (error) {
      compiled = undefined
      run.fail({ kind: 'crash', message: `the sandbox failed: ${messageOf(error)}` })
    }
    return run.result.finally(() => this.runs.delete(run))
  }

  /** Aborts every run, and resolves once the threads are gone. */
  async dispose(): Promise<void> {
    this.disposed = true
    this.pool.scheduler.clear()
    for (const run of this.runs) run.fail({ ...DISPOSED })
    await this.pool.threads.stop()
  }
}
