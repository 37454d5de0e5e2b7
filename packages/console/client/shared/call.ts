import { send, store } from '@koishijs/client'
import { ref, watch } from 'vue'
import type { Call, CALLS } from '../../src/calls'
import type { Answer, Denial } from '../../src/protocol'
import { messageOf } from './errors'
import { currentLocale, textsOf } from './texts'

type Calls = typeof CALLS
type ArgsOf<Name extends keyof Calls> = Calls[Name] extends Call<infer Args> ? Args : never
type ResultOf<Name extends keyof Calls> = Awaited<ReturnType<Calls[Name]['run']>>

/** Why the server last refused us, if it did. */
export const denial = ref<Denial>()

// The console keeps the page alive, and a refusal was for the user before.
watch(
  () => store.user,
  () => (denial.value = undefined),
)

function failure(key: 'offline' | 'timeout' | 'unloaded' | 'denied'): Error {
  return new Error(textsOf('shared')(`failures.${key}`))
}

/** Sends a call, and puts the ways in which Koishi itself fails it into words. */
async function ask(name: string, args: unknown[]): Promise<Answer<unknown>> {
  const sent = send(`agentdir/${name}`, currentLocale(), ...args)
  if (!sent) throw failure('offline')
  try {
    return (await sent) as Answer<unknown>
  } catch (error) {
    if (error === 'unauthorized') return { denied: error }
    if (error === 'not implemented') throw failure('unloaded')
    const message = messageOf(error)
    throw message === 'timeout' ? failure(message) : new Error(message)
  }
}

/** Makes one of the calls in `src/calls/`. It rejects with a message in the page's language. */
export async function call<Name extends keyof Calls>(
  name: Name,
  ...args: ArgsOf<Name>
): Promise<ResultOf<Name>> {
  const answer = await ask(name, args)
  denial.value = 'denied' in answer ? answer.denied : undefined
  if ('denied' in answer) throw failure('denied')
  if ('error' in answer) throw new Error(answer.error)
  return answer.value as ResultOf<Name>
}
