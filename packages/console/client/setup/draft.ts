import { useSessionStorage } from '@vueuse/core'
import type { Ref } from 'vue'

/** What is typed into a form. It outlasts other views and a reload, and goes with the browser's tab. */
export function useDraft<Form extends object>(name: string, initial: Form): Ref<Form> {
  const options = { mergeDefaults: true, writeDefaults: false, flush: 'sync' } as const
  return useSessionStorage(`agentdir.setup.${name}`, initial, options)
}
