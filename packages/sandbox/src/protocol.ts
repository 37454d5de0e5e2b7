import type { MessagePort } from 'node:worker_threads'
import type { Limits, RunError, Source } from './types'

/** What every engine is made from. */
export interface EngineSetup {
  wasm: object
  /** The modules that all runs share, by file. */
  modules: ReadonlyMap<string, Source>
}

/** What a worker thread starts with. */
export interface WorkerData extends EngineSetup {
  port: MessagePort
  /** Counts the messages sent to the worker, which has no event loop to hear them during a run. */
  doorbell: Int32Array
}

export interface Job {
  scripts: Source[]
  main: Source
  /** `{ value }` as JSON. */
  input: string
  timezone: string
  limits: Limits
  meter: SharedArrayBuffer
  log: SharedArrayBuffer
}

/** `call` carries `[method, args]` as JSON, and `import` carries `[specifier, importer]`. */
export interface Question {
  type: 'call' | 'import'
  id: number
  json: string
}

/** What a question, or a request for one of the worker's services, comes back with. */
export interface Answer<T = unknown> {
  value?: T
  error?: { name?: string; message: string }
}

/** `json` is `{ value }`, which lets `undefined` cross. */
export type Outcome = { json: string } | { error: RunError }

export type ToWorker =
  { type: 'run'; job: Job } | { type: 'answer'; id: number; json: string } | { type: 'resumed' }

/** `hasGrown` says that the run took more memory than an engine starts with. */
export type FromWorker =
  | Question
  | { type: 'pause' }
  | { type: 'resume' }
  | { type: 'done'; outcome: Outcome; hasGrown: boolean }
