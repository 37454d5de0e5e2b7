import { workerData } from 'node:worker_threads'
import type { FromWorker, Job, ToWorker, WorkerData } from '../protocol'
import { Engine } from './engine'
import { execute } from './execution'

const data = workerData as WorkerData

/** Made or reset while the thread is idle, so that a run does not wait for it. */
let nextEngine = Engine.create(data)

async function run(job: Job): Promise<void> {
  const engine = await nextEngine
  const outcome = execute(engine, job, data)
  const { hasGrown } = engine.memory
  data.port.postMessage({ type: 'done', outcome, hasGrown } satisfies FromWorker)
  if (!hasGrown && !engine.reset()) nextEngine = Engine.create(data)
}

// A run reads the port by itself, so any other message here is a late answer to an ended run.
// A rejection ends the thread, which the main thread reports.
data.port.on('message', (message: ToWorker) => {
  if (message.type === 'run') void run(message.job)
})
