import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import type { Logger } from 'koishi'
import type { DocumentPlace } from 'koishi-plugin-agentdir'
import { Refusal } from './shared/refusal'

const JOB_MS = 30_000
/** A job that has run for so long is a long one, and keeps no other from starting. */
const SHORT_MS = 2_000
const MAX_WORKERS = 2
const IDLE_MS = 60_000
const HEAP_MIB = 192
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

interface Task {
  channel: string
  message: JobMessage
  signal?: AbortSignal
  isLong?: boolean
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

/**
 * Does jobs off the bot's thread: one short and one long at a time, each in a worker. Workers live
 * only while there is work. A job may be broken off and begun again, so it must change nothing.
 */
export class JobThread<Jobs extends JobTable> {
  private spare?: Worker
  private idleTimer?: NodeJS.Timeout
  private isDisposed = false
  /** In the order in which the channels get their turns. */
  private readonly queues = new Map<string, Task[]>()
  private readonly running = new Map<Task, AbortController>()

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
      const task = { channel, message: { job, args }, signal, resolve, reject }
      this.queues.set(channel, [...queue, task])
      this.schedule()
    })
    return value as ReturnType<Jobs[Job]>
  }

  async dispose(): Promise<void> {
    this.isDisposed = true
    for (const attempt of this.running.values()) attempt.abort()
    await this.takeSpare()?.terminate()
  }

  private schedule(): void {
    const next = [...this.queues.values()].map(([first]) => first!)
    const due = [next.find(({ isLong }) => isLong), next.find(({ isLong }) => !isLong)]
    for (const task of due) {
      if (!task || this.running.has(task)) continue
      if (this.running.size < MAX_WORKERS) void this.perform(task)
      // A second long job goes on only while nobody needs its worker.
      else for (const [other, attempt] of this.running) if (!due.includes(other)) attempt.abort()
    }
  }

  private async perform(task: Task): Promise<void> {
    const attempt = new AbortController()
    this.running.set(task, attempt)
    try {
      const answer = await this.ask(task, attempt.signal)
      if (answer === 'postponed') return
      if ('value' in answer) task.resolve(answer.value)
      else
        task.reject(new Refusal(answer.refusal.message, answer.refusal.key, answer.refusal.facts))
      this.remove(task)
    } catch (error) {
      task.reject(error)
      this.remove(task)
    } finally {
      this.running.delete(task)
      this.schedule()
    }
  }

  /** Its channel goes to the back of the line. */
  private remove({ channel }: Task): void {
    const rest = this.queues.get(channel)!.slice(1)
    this.queues.delete(channel)
    if (rest.length > 0) this.queues.set(channel, rest)
  }

  private async ask(task: Task, interrupt: AbortSignal): Promise<JobAnswer | 'postponed'> {
    if (this.isDisposed) throw stopped()
    task.signal?.throwIfAborted()
    const worker = this.takeSpare() ?? this.startWorker()
    const deadline = new AbortController()
    const giveUp = (): void => deadline.abort()
    const makeWay = (): void => {
      task.isLong = true
      this.schedule()
    }
    const timers = [setTimeout(makeWay, SHORT_MS), setTimeout(giveUp, JOB_MS)]
    interrupt.addEventListener('abort', giveUp)
    try {
      worker.postMessage(task.message)
      const [answer] = await once(worker, 'message', { signal: deadline.signal })
      if (this.spare || this.isDisposed) await worker.terminate()
      else this.keepSpare(worker)
      return answer as JobAnswer
    } catch (error) {
      await worker.terminate()
      if (this.isDisposed) throw stopped()
      if (interrupt.aborted) return 'postponed'
      const cause = deadline.signal.aborted ? `it took over ${JOB_MS} ms` : String(error)
      this.logger.warn('the job "%s" failed: %s', task.message.job, cause)
      throw failed()
    } finally {
      timers.forEach(clearTimeout)
    }
  }

  private startWorker(): Worker {
    const worker = new Worker(join(__dirname, 'studio-worker.js'), {
      env: {},
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB },
    })
    worker.on('exit', () => {
      if (this.spare === worker) this.takeSpare()
    })
    return worker.on('error', (error) => this.logger.warn('the worker thread failed:', error))
  }

  private keepSpare(worker: Worker): void {
    this.spare = worker
    this.idleTimer = setTimeout(() => void this.takeSpare()?.terminate(), IDLE_MS).unref()
  }

  private takeSpare(): Worker | undefined {
    const { spare } = this
    this.spare = undefined
    clearTimeout(this.idleTimer)
    return spare
  }
}
