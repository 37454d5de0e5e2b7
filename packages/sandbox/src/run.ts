import { setMaxListeners } from 'node:events'
import { messageOf } from '@agentdir/kit'
import { exceeded, resolveLimits, tooLarge } from './limits'
import { Log } from './log'
import { Meter } from './meter'
import type { Nesting } from './nesting'
import type { Answer, EngineSetup, FromWorker, Outcome, Question } from './protocol'
import type { Scheduler, Ticket } from './scheduler'
import type { Thread, ThreadListener, Threads } from './threads'
import type { Limits, RunError, RunRequest, RunResult, Source } from './types'

const WATCHDOG_INTERVAL_MS = 50
/** How long a worker gets to stop by itself, which saves starting a new one. */
const WATCHDOG_GRACE_MS = 250

export interface Pool {
  scheduler: Scheduler
  threads: Threads
  nesting: Nesting
}

/** Leaves behind whatever else the caller keeps on the object, which may not be cloneable. */
const bare = ({ file, code }: Source): Source => ({ file, code })

/** The main thread's side of one run: it answers the guest and watches the worker. */
export class Run implements ThreadListener {
  readonly result: Promise<RunResult>
  private resolve!: (result: RunResult) => void
  private readonly ticket: Ticket
  private readonly limits: Limits
  private readonly input: string
  private readonly meter = new Meter()
  private log?: Log
  private thread?: Thread
  private watchdog?: NodeJS.Timeout
  private hostCalls?: AbortController
  private ended = false

  constructor(
    private readonly pool: Pool,
    private readonly request: RunRequest,
  ) {
    this.limits = resolveLimits(request.limits)
    this.input = JSON.stringify({ value: request.input })
    this.ticket = { owner: request.owner, parent: pool.nesting.parent() }
    this.result = new Promise((resolve) => (this.resolve = resolve))
  }

  enqueue(setup: EngineSetup): void {
    if (this.ended) return
    const { signal } = this.request
    if (signal?.aborted) return this.abort()
    const refusal = this.pool.scheduler.refusal(this.ticket)
    if (refusal) return this.fail({ kind: 'aborted', message: refusal })
    signal?.addEventListener('abort', this.abort)
    this.pool.scheduler.request(this.ticket, () => this.start(setup))
  }

  /** Ends the run from outside, which costs its thread. */
  fail(error: RunError): void {
    this.stopThread()
    this.end({ error })
  }

  onMessage(message: FromWorker): void {
    const { scheduler } = this.pool
    switch (message.type) {
      case 'pause':
        return scheduler.pause(this.ticket)
      case 'resume':
        return scheduler.request(this.ticket, () => this.thread?.send({ type: 'resumed' }))
      case 'done':
        // An engine's memory never shrinks, and a thread keeps a dead one until it next collects.
        if (message.hasGrown) this.stopThread()
        return this.end(message.outcome)
      default:
        void this.answer(message)
    }
  }

  onDeath(error: NodeJS.ErrnoException): void {
    if (error.code === 'ERR_WORKER_OUT_OF_MEMORY') return this.fail(exceeded('memory', this.limits))
    this.fail({ kind: 'crash', message: `the sandbox failed: ${error.message}` })
  }

  private readonly abort = (): void => {
    this.fail({ kind: 'aborted', message: 'the run was cancelled' })
  }

  private start(setup: EngineSetup): void {
    const { scripts = [], main, timezone = 'UTC' } = this.request
    const { input, limits, meter } = this
    try {
      this.log = Log.withCapacity(limits.consoleBytes)
      this.thread = this.pool.threads.take(setup)
      this.thread.listener = this
      const sources = { scripts: scripts.map(bare), main: bare(main) }
      const shared = { meter: meter.buffer, log: this.log.buffer }
      this.thread.send({ type: 'run', job: { ...sources, ...shared, input, timezone, limits } })
    } catch (error) {
      return this.fail({ kind: 'crash', message: `the sandbox failed: ${messageOf(error)}` })
    }
    this.watchdog = setInterval(() => {
      const kind = meter.overrun(WATCHDOG_GRACE_MS)
      if (kind) this.fail(exceeded(kind, limits))
    }, WATCHDOG_INTERVAL_MS)
  }

  private async answer({ type, id, json: question }: Question): Promise<void> {
    setImmediate(() => this.meter.removeBacklog(question))
    if (!this.carry(question.length)) return
    let json: string
    try {
      const value = await this.pool.nesting.within(this.ticket, () => this.serve(type, question))
      if (this.ended) return
      json = JSON.stringify({ value } satisfies Answer)
    } catch (error) {
      json = JSON.stringify({ error: { message: messageOf(error) } } satisfies Answer)
    }
    if (type === 'call' && Buffer.byteLength(json) > this.limits.outputBytes) {
      return this.fail(tooLarge('the reply to a host call', this.limits))
    }
    if (this.carry(json.length - question.length)) this.thread?.send({ type: 'answer', id, json })
  }

  private async serve(type: Question['type'], question: string): Promise<unknown> {
    const { request } = this
    if (type === 'import') {
      const [specifier, importer] = JSON.parse(question) as [string, string]
      if (!request.loadModule) throw new Error(`cannot find the module "${specifier}"`)
      return bare(await request.loadModule(specifier, importer))
    }
    const [method, args] = JSON.parse(question) as [unknown, unknown[]]
    if (typeof method !== 'string') throw new TypeError('the method must be a string')
    if (!request.host) throw new Error(`cannot call "${method}": this run has no host`)
    return request.host({ method, args: args[0], signal: this.hostSignal() })
  }

  private hostSignal(): AbortSignal {
    if (!this.hostCalls) {
      this.hostCalls = new AbortController()
      setMaxListeners(0, this.hostCalls.signal)
    }
    return this.hostCalls.signal
  }

  /** What is on its way to or from the guest is outside the engine's memory, so is capped here. */
  private carry(size: number): boolean {
    const fits = this.meter.addInTransit(size) <= this.limits.memoryBytes
    if (!fits) this.fail(exceeded('memory', this.limits))
    return fits
  }

  private stopThread(): void {
    this.thread?.stop()
    this.thread = undefined
  }

  private end(outcome: Outcome): void {
    if (this.ended) return
    this.ended = true
    clearInterval(this.watchdog)
    this.request.signal?.removeEventListener('abort', this.abort)
    if (this.thread) this.pool.threads.giveBack(this.thread)
    this.thread = undefined
    this.hostCalls?.abort()
    this.pool.nesting.forget(this.ticket)
    this.pool.scheduler.leave(this.ticket)

    const logs = this.log?.entries() ?? []
    if ('error' in outcome) return this.resolve({ ok: false, error: outcome.error, logs })
    this.resolve({ ok: true, value: (JSON.parse(outcome.json) as Answer).value, logs })
  }
}
