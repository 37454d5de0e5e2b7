import { join } from 'node:path'
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads'
import type { EngineSetup, FromWorker, ToWorker, WorkerData } from './protocol'

/**
 * The stack must outlast the engine's own stack limit, which the parser overshoots by far. The
 * small heap makes V8 collect spent engines early.
 */
const RESOURCE_LIMITS = { stackSizeMb: 16, maxOldGenerationSizeMb: 128 }

/**
 * Node 20 can abort the whole process if a worker is torn down while V8 is still optimising its
 * code in the background. So a thread is cut off at once, but ended only after this long.
 */
const SETTLE_MS = 200

/** A burst of runs leaves many threads, each of about 8 MiB. Only the last one waits longer. */
const SPARE_IDLE_MS = 2000

export interface ThreadListener {
  onMessage(message: FromWorker): void
  onDeath(error: NodeJS.ErrnoException): void
}

/** One worker thread. It never keeps the process alive; a run does. */
export class Thread {
  listener?: ThreadListener
  readonly exited: Promise<void>
  private readonly worker: Worker
  private readonly port: MessagePort
  private readonly doorbell = new Int32Array(new SharedArrayBuffer(4))

  constructor(setup: EngineSetup) {
    const { port1, port2 } = new MessageChannel()
    const workerData: WorkerData = { ...setup, port: port2, doorbell: this.doorbell }
    this.worker = new Worker(join(__dirname, 'sandbox-worker.js'), {
      workerData,
      transferList: [port2],
      env: {},
      execArgv: [],
      resourceLimits: RESOURCE_LIMITS,
    })
    this.worker.on('error', (error) => this.listener?.onDeath(error))
    this.exited = new Promise((resolve) => {
      this.worker.on('exit', (code) => {
        this.listener?.onDeath(new Error(`its thread exited with code ${code}`))
        resolve()
      })
    })
    this.worker.unref()
    this.port = port1.on('message', (message: FromWorker) => this.listener?.onMessage(message))
    this.port.unref()
  }

  send(message: ToWorker): void {
    this.port.postMessage(message)
    Atomics.add(this.doorbell, 0, 1)
    Atomics.notify(this.doorbell, 0)
  }

  stop(): void {
    this.listener = undefined
    this.port.close()
    this.worker.ref()
    setTimeout(() => void this.worker.terminate(), SETTLE_MS)
  }
}

/** Starts threads as they are needed, and stops those that stay idle. */
export class Threads {
  private readonly alive = new Set<Thread>()
  private readonly idle = new Map<Thread, NodeJS.Timeout>()

  constructor(private readonly idleMs: number) {}

  /** Prefers the thread that was used last, so that the others get to stop. */
  take(setup: EngineSetup): Thread {
    const thread = [...this.idle.keys()].at(-1) ?? this.start(setup)
    this.removeIdle(thread)
    return thread
  }

  giveBack(thread: Thread): void {
    const retire = (): void => {
      this.removeIdle(thread)
      thread.stop()
    }
    thread.listener = { onMessage: retire, onDeath: retire }
    const wait = (ms: number, then: () => void): void =>
      void this.idle.set(thread, setTimeout(then, ms).unref())
    const spareMs = Math.min(SPARE_IDLE_MS, this.idleMs)
    wait(spareMs, () => (this.idle.size > 1 ? retire() : wait(this.idleMs - spareMs, retire)))
  }

  async stop(): Promise<void> {
    for (const thread of this.alive) {
      this.removeIdle(thread)
      thread.stop()
    }
    await Promise.all([...this.alive].map((thread) => thread.exited))
  }

  private start(setup: EngineSetup): Thread {
    const thread = new Thread(setup)
    this.alive.add(thread)
    void thread.exited.then(() => this.alive.delete(thread))
    return thread
  }

  private removeIdle(thread: Thread): void {
    clearTimeout(this.idle.get(thread))
    this.idle.delete(thread)
  }
}
