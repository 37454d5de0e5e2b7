import { send, store } from '@koishijs/client'
import { ref, watch } from 'vue'
import type { Answer, Api, ArgsOf, Denial } from '../../src/call'
import { messageOf } from './errors'
import { currentLocale } from './locale'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

type ResultOf<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>

/** Why the server last refused us, if it did. */
export const denial = ref<Denial>()

// The console keeps the page alive, and a refusal was for the user before.
watch(
  () => store.user,
  () => (denial.value = undefined),
)

function failure(key: string): Error {
  const failures = (currentLocale() === 'en-US' ? enUS : zhCN).failures as Record<string, string>
  return new Error(failures[key] ?? key)
}

/** Sends a call, and puts the ways in which Koishi itself fails it into words. */
async function ask(name: string, args: unknown[]): Promise<Answer<unknown>> {
  const sent = send(`agentdir/${name}`, currentLocale(), ...args)
  if (!sent) throw failure('offline')
  try {
    return (await sent) as Answer<unknown>
  } catch (error) {
    if (error === 'unauthorized') return { denied: error }
    throw failure(error === 'not implemented' ? 'unloaded' : messageOf(error))
  }
}

/** Calls a function of `src/api`. It rejects with a message in the page's language. */
export async function call<Name extends keyof Api>(
  name: Name,
  ...args: ArgsOf<Name>
): Promise<ResultOf<Name>> {
  const answer = await ask(name, args)
  denial.value = 'denied' in answer ? answer.denied : undefined
  if ('denied' in answer) throw failure('denied')
  if ('error' in answer) throw new Error(answer.error)
  return answer.value as ResultOf<Name>
}
