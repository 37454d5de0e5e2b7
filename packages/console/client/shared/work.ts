import { message } from '@koishijs/client'
import { type Ref, ref } from 'vue'
import { messageOf } from './errors'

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

/** For a button: runs its work and shows a failure. Gives whether it went well. */
export async function attempt(work: () => Promise<unknown>): Promise<boolean> {
  try {
    await work()
    return true
  } catch (error) {
    message.error({ message: messageOf(error), duration: 8000, showClose: true })
    return false
  }
}
