import { type Ref, ref } from 'vue'
import { messageOf } from './call'

interface Work {
  busy: Ref<boolean>
  error: Ref<string | undefined>
  /** Does nothing while earlier work is under way. */
  run(work: () => Promise<unknown>): Promise<void>
}

/** For a form, whose failure is to stay in view while it is put right. */
export function useWork(): Work {
  const busy = ref(false)
  const error = ref<string>()

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (busy.value) return
    busy.value = true
    error.value = undefined
    try {
      await work()
    } catch (failure) {
      error.value = messageOf(failure)
    } finally {
      busy.value = false
    }
  }
  return { busy, error, run }
}
