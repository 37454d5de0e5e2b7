import { once } from 'node:events'
import { join } from 'node:path'
import { Worker } from 'node:worker_threads'
import { hasCode, messageOf } from '@agentdir/kit'
import pLimit from 'p-limit'
import type { Failure, Item } from '../item'
import type { Sifted } from './sift'

const MAX_SECONDS = 30
const HEAP_MIB = 192

export interface Source {
  bytes: Uint8Array
  contentType?: string
  /** What relative links start from. */
  base: string
  seen: string[]
  maxItems: number
}

export interface News extends Omit<Sifted, 'fresh'> {
  title: string
  /** How many items are new. */
  count: number
  /** The newest of them, oldest first. */
  items: Item[]
}

/** So that the limit of memory holds for all feeds together. */
const oneAtATime = pLimit(1)

/** What is new in a feed. A thread finds out, and takes the parser's memory away with it. */
export function readNews(source: Source, lifetime: AbortSignal): Promise<News | Failure> {
  return oneAtATime(async () => {
    const deadline = AbortSignal.timeout(MAX_SECONDS * 1000)
    const worker = new Worker(join(__dirname, 'read-feed.js'), {
      workerData: source,
      execArgv: [],
      resourceLimits: { maxOldGenerationSizeMb: HEAP_MIB },
    })
    try {
      const [news] = await once(worker, 'message', {
        signal: AbortSignal.any([lifetime, deadline]),
      })
      return news as News | Failure
    } catch (error) {
      if (deadline.aborted) return { cause: 'too-large', detail: `not read in ${MAX_SECONDS} s` }
      const isHeavy = hasCode(error, 'ERR_WORKER_OUT_OF_MEMORY')
      return { cause: isHeavy ? 'too-large' : 'unreadable', detail: messageOf(error) }
    } finally {
      await worker.terminate()
    }
  })
}
