import { useSessionStorage } from '@vueuse/core'
import type { Ref } from 'vue'

/** A value that outlasts a visit to the files and the console's reload, in this tab. */
export function useRemembered<Value>(name: string, initial: Value): Ref<Value> {
  return useSessionStorage(`agentdir/try/2/${name}`, initial)
}
