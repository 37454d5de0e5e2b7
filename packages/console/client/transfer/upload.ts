import { useSessionStorage } from '@vueuse/core'
import type { IfTaken } from 'koishi-plugin-agentdir'
import { onScopeDispose, reactive } from 'vue'
import { call } from '../shared/call'
import { messageOf } from '../shared/errors'
import { formatSize } from '../shared/format'
import { textsOf } from '../shared/texts'
import { sendParts } from './parts'
import type { Item } from './picked'

/**
 * By agent, how far an upload had come that has not ended. It is stored, so that it can be told
 * after a broken connection or a reload.
 */
export const unfinished = useSessionStorage<Record<string, { count: number; total: number }>>(
  'agentdir/upload/1',
  {},
  { flush: 'sync' },
)

export interface Progress {
  stage: 'choosing' | 'sending' | 'ended'
  current: string
  percent: number
  /** The paths that the files got. */
  arrived: string[]
  failures: { path: string; reason: string }[]
}

interface Upload {
  progress: Progress
  /** Each path is from the top of the agent's folder. One failure does not stop the rest. */
  start(items: Item[], ifTaken: IfTaken, maxBytes: number): Promise<void>
}

/** An upload that stops with its component. A file arrives whole or not at all. */
export function useUpload(agent: string): Upload {
  const progress = reactive<Progress>({
    stage: 'choosing',
    current: '',
    percent: 0,
    arrived: [],
    failures: [],
  })
  const closing = new AbortController()
  onScopeDispose(() => closing.abort())

  async function start(items: Item[], ifTaken: IfTaken, maxBytes: number): Promise<void> {
    // One more for each, so that empty files count.
    const total = items.reduce((sum, { file }) => sum + (file?.size ?? 0) + 1, 0)
    let sent = 0
    function onSent(bytes: number): void {
      closing.signal.throwIfAborted()
      progress.percent = Math.floor((100 * (sent += bytes)) / total)
    }

    async function send({ path, file }: Item): Promise<string> {
      if (!file) return call('createFolder', agent, path).then(() => path)
      if (file.size > maxBytes) {
        throw new Error(textsOf('transfer')('too-large', { size: formatSize(maxBytes) }))
      }
      return call('finishUpload', await sendParts(file, onSent), agent, path, ifTaken)
    }

    progress.stage = 'sending'
    for (const item of items) {
      unfinished.value[agent] = { count: progress.arrived.length, total: items.length }
      if (closing.signal.aborted) return
      progress.current = item.path
      const before = sent
      try {
        progress.arrived.push(await send(item))
      } catch (error) {
        if (closing.signal.aborted) return
        progress.failures.push({ path: item.path, reason: messageOf(error) })
      }
      sent = before + (item.file?.size ?? 0) + 1
      progress.percent = Math.floor((100 * sent) / total)
    }
    delete unfinished.value[agent]
    progress.stage = 'ended'
  }

  return { progress, start }
}
