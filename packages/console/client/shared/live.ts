import { receive } from '@koishijs/client'
import { useTimeoutFn } from '@vueuse/core'
import type { Topic } from 'koishi-plugin-agentdir'
import { onScopeDispose, type Ref, ref, shallowRef, watchEffect } from 'vue'
import { messageOf } from './errors'

/** Sums take the database some work, and hardly move with one turn. */
const SUMS_EVERY_MS = 5000

const watchers = new Set<(changed: Topic[]) => void>()

receive<Topic[]>('agentdir/changed', (changed) => {
  for (const watcher of watchers) watcher(changed)
})

/** Calls `listener` whenever one of the topics has changed, for as long as the component lasts. */
export function onChange(topics: Topic[], listener: () => void): void {
  function watcher(changed: Topic[]): void {
    if (changed.some((topic) => topics.includes(topic))) listener()
  }
  watchers.add(watcher)
  onScopeDispose(() => watchers.delete(watcher))
}

export interface Live<Value> {
  /** Absent until the first answer. */
  data: Ref<Value | undefined>
  error: Ref<string | undefined>
  refresh(): void
}

/** Keeps what `load` gives up to date: with the topics, and with the refs that `load` reads. */
export function useLive<Value>(topics: Topic[], load: () => Promise<Value>): Live<Value> {
  const data = shallowRef<Value>()
  const error = ref<string>()
  const stale = ref(0)
  let loading = false
  let changedMeanwhile = false

  // One request at a time, or a slow one would be overtaken for ever on a busy bot.
  function refresh(): void {
    if (loading) changedMeanwhile = true
    else stale.value++
  }

  watchEffect(async (onCleanup) => {
    void stale.value
    let current = true
    onCleanup(() => (current = false))
    loading = true
    changedMeanwhile = false
    const [outcome] = await Promise.allSettled([load()])
    if (!current) return
    loading = false
    error.value = outcome.status === 'rejected' ? messageOf(outcome.reason) : undefined
    if (outcome.status === 'fulfilled') data.value = outcome.value
    if (changedMeanwhile) refresh()
  })

  onChange(topics, refresh)
  return { data, error, refresh }
}

/** The same for sums of what was spent, which follow the ledger at a slower pace. */
export function useLiveSums<Value>(load: () => Promise<Value>): Live<Value> {
  const live = useLive(['agents'], load)
  const { isPending, start } = useTimeoutFn(live.refresh, SUMS_EVERY_MS, { immediate: false })
  onChange(['ledger'], () => {
    if (!isPending.value) start()
  })
  return live
}
