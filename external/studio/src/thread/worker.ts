import { parentPort } from 'node:worker_threads'
import { BuildError, type Facts } from '../builds/errors'
import { BUILD_JOBS } from '../builds/jobs'
import { SKIN_JOBS } from '../skins/jobs'

const JOBS = { ...BUILD_JOBS, ...SKIN_JOBS }

export type Jobs = typeof JOBS

export interface JobMessage {
  job: keyof Jobs
  args: unknown[]
}

export type JobAnswer =
  { value: unknown } | { refusal: { code: string; message: string; facts: Facts } }

/** Any other error is a fault: it ends the thread, and reaches the log with its stack. */
function answer({ job, args }: JobMessage): JobAnswer {
  try {
    return { value: Reflect.apply(JOBS[job], undefined, args) }
  } catch (error) {
    if (!(error instanceof BuildError)) throw error
    return { refusal: { code: error.code, message: error.message, facts: error.facts } }
  }
}

parentPort?.on('message', (message: JobMessage) => parentPort?.postMessage(answer(message)))
