import { parentPort } from 'node:worker_threads'
import { BUILD_JOBS } from './builds/jobs'
import { Refusal } from './shared/refusal'
import { SKIN_JOBS } from './skins/jobs'
import type { JobAnswer, JobMessage } from './thread'

const JOBS = { ...BUILD_JOBS, ...SKIN_JOBS }

/** Any other error is a fault: it ends the thread, and reaches the log with its stack. */
function answer({ job, args }: JobMessage): JobAnswer {
  try {
    return { value: Reflect.apply(JOBS[job as keyof typeof JOBS], undefined, args) }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error
    return { refusal: { message: error.message, key: error.key, facts: error.facts } }
  }
}

parentPort?.on('message', (message: JobMessage) => parentPort?.postMessage(answer(message)))
