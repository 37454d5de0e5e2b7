import { type Ref, ref, watch } from 'vue'

/** A value that outlasts a visit to the files and the console's reload, in this tab. */
export function useRemembered<Value>(name: string, initial: Value): Ref<Value> {
  const key = `agentdir/try/1/${name}`
  const stored = sessionStorage.getItem(key)
  const value = ref(stored === null ? initial : JSON.parse(stored)) as Ref<Value>
  watch(value, () => sessionStorage.setItem(key, JSON.stringify(value.value)), { deep: true })
  return value
}
