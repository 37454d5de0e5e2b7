// The process that reads one document. A thread does the reading, so that this one is free to
// watch the time and the memory, of which a heap limit would miss all that is unpacked.
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads'
import { hasCode, MIB } from '@agentdir/kit'
import { convert } from './convert'
import { MAX_MEMORY_BYTES, MAX_SECONDS, type Reading, type Source } from './reading'

const WATCH_MS = 20
/** Well below the process's limit, so that garbage is collected before that is reached. */
const HEAP_MIB = (MAX_MEMORY_BYTES / MIB) * 0.6

function supervise(source: Source): void {
  const finish = (reading: Reading): void => void process.send?.(reading)
  const resourceLimits = { maxOldGenerationSizeMb: HEAP_MIB, maxYoungGenerationSizeMb: 16 }
  new Worker(__filename, { workerData: source, resourceLimits })
    .once('message', finish)
    .once('error', (error) => {
      if (hasCode(error, 'ERR_WORKER_OUT_OF_MEMORY')) finish({ cause: 'too-heavy' })
      else finish({ cause: 'failed', detail: error.message })
    })
  setTimeout(finish, MAX_SECONDS * 1000, { cause: 'too-slow' })
  setInterval(() => {
    if (process.memoryUsage.rss() > MAX_MEMORY_BYTES) finish({ cause: 'too-heavy' })
  }, WATCH_MS)
}

if (isMainThread) {
  process.once('message', supervise)
  process.once('disconnect', () => process.exit())
} else {
  void convert(workerData as Source).then((reading) => parentPort?.postMessage(reading))
}
