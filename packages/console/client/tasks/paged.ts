import type { TaskPage, TaskQuery, Topic } from 'koishi-plugin-agentdir'
import { reactive, ref, watch } from 'vue'
import { useLive } from '../shared/live'

export const PAGE_SIZE = 10

export interface Paged<Item> {
  /** From 1. */
  page: number
  data?: TaskPage<Item>
  error?: string
}

/** One page of a list, kept up to date. */
export function usePaged<Item>(
  topics: Topic[],
  agent: string | undefined,
  load: (query: TaskQuery) => Promise<TaskPage<Item>>,
): Paged<Item> {
  const page = ref(1)
  const { data, error } = useLive(topics, () =>
    load({ agent, offset: (page.value - 1) * PAGE_SIZE, limit: PAGE_SIZE }),
  )
  // The list can shrink under the page that is shown.
  watch(data, (loaded) => {
    page.value = Math.min(page.value, Math.ceil((loaded?.total ?? 0) / PAGE_SIZE) || 1)
  })
  return reactive({ page, data, error })
}
