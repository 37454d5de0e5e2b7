import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Logger } from 'koishi'
import type { DocumentPlace } from 'koishi-plugin-agentdir'
import { Refusal } from './shared/refusal'

const JOB_MS = 30_000
const IDLE_MS = 60_000
const HEAP_MIB = 384
const MAX_WAITING = 32
const MAX_WAITING_IN_CHANNEL = 4

/** Whose job it is. Channels take turns, so that none can keep the others waiting. */
export interface Client {
  channel: string
  signal?: AbortSignal
}

/** Functions that the worker has, by their names. */
type JobTable = Record<string, (...args: never[]) => unknown>

export interface JobMessage {
  job: string
  args: unknown[]
}

/** An error loses its class and its fields on the way between threads. */
export type JobAnswer = { value: unknown } | { refusal: Pick<Refusal, 'message' | 'key' | 'facts'> }

interface Waiting {
  message: JobMessage
  signal?: AbortSignal
  resolve(value: unknown): void
  reject(error: unknown): void
}

const busy = (): Refusal =>
  new Refusal('the studio is busy. Make one call at a time, and try again.', 'studio.thread.busy')
const stopped = (): Refusal =>
  new Refusal('the studio was unloaded. Do not retry.', 'studio.thread.stopped')
const failed = (): Refusal =>
  new Refusal('the studio could not finish that. Try something smaller.', 'studio.thread.failed')

export function clientIn(channel: { platform: string; channelId?: string }): Client {
  return { channel: `${channel.platform}:${channel.channelId}` }
}

export function clientOf(where: DocumentPlace): Client {
  return 'bot' in where ? clientIn(where) : { ...clientIn(where.channel), signal: where.signal }
}

/** One worker thread that does one job at a time. It lives only while there is work. */
export class JobThread<Jobs extends JobTable> {
  private worker?: Worker
  private idleTimer?: NodeJS.Timeout
  private isWorking = false
  private readonly disposal = new AbortController()
  private readonly queues = new Map<string, Waiting[]>()

  constructor(private readonly logger: Logger) {}

  async run<Job extends keyof Jobs & string>(
    { channel, signal }: Client,
    job: Job,
    ...args: Parameters<Jobs[Job]>
  ): Promise<ReturnType<Jobs[Job]>> {
    const queue = this.queues.get(channel) ?? []
    const waiting = [...this.queues.values()].flat().length
    if (queue.length >= MAX_WAITING_IN_CHANNEL || waiting >= MAX_WAITING) throw busy()
    const value = await new Promise((resolve, reject) => {
      this.queues.set(channel, [...queue, { message: { job, args }, signal, resolve, reject }])
      if (!this.isWorking) void this.work()
    })
    return value as ReturnType<Jobs[Job]>
  }

  async dispose(): Promise<void> {
    this.disposal.abort()
    await this.endWorker()
  }

  private async work(): Promise<void> {
    this.isWorking = true
    clearTimeout(this.idleTimer)
    // The loop comes to a channel again when that is put back at the map's end.
    for (const [channel, [first]] of this.queues) {
      await this.perform(first!).then(first!.resolve, first!.reject)
      const rest = this.queues.get(channel)!.slice(1)
      this.queues.delete(channel)
      if (rest.length > 0) this.queues.set(channel, rest)
    }
    this.isWorking = false
    if (this.worker) this.idleTimer = setTimeout(() => void this.endWorker(), IDLE_MS).unref()
  }

  private async perform({ message, signal }: Waiting): Promise<unknown> {
    if (this.disposal.signal.aborted) throw stopped()
    signal?.throwIfAborted()
    const answer = await this.ask(message)
    if ('value' in answer) return answer.value
    const { refusal } = answer
    throw new Refusal(refusal.message, refusal.key, refusal.facts)
  }

  private async ask(message: JobMessage): Promise<JobAnswer> {
    const worker = (this.worker ??= this.startWorker())
    const deadline = new AbortController()
    const giveUp = (): void => deadline.abort()
    const timer = setTimeout(giveUp, JOB_MS)
    this.disposal.signal.addEventListener('abort', giveUp)
    try {
      worker.postMessage(message)
      const [answer] = await once(worker, 'message', { signal: deadline.signal })
      return answer as JobAnswer
    } catch (error) {
      await this.endWorker()
      if (this.disposal.signal.aborted) throw stopped()
      const cause = deadline.signal.aborted ? `it took over ${JOB_MS} ms` : String(error)
      this.logger.warn('the job "%s" failed: %s', message.job, cause)
      throw failed()
    } finally {
      clearTimeout(timer)
      this.disposal.signal.removeEventListener('abort', giveUp)
    }
  }

  private startWorker(): Worker {
    const worker = new Worker(join(__dirname, 'studio-worker.js'), {
      env: {},
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB },
    })
    worker.on('exit', () => {
      if (this.worker === worker) this.worker = undefined
    })
    return worker.on('error', (error) => this.logger.warn('the worker thread failed:', error))
  }

  private async endWorker(): Promise<void> {
    const { worker } = this
    this.worker = undefined
    clearTimeout(this.idleTimer)
    await worker?.terminate()
  }
}
