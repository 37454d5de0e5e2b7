import { message, send, store, useConfig } from '@koishijs/client'
import { ref, watch } from 'vue'
import type { Answer, Api, ArgsOf, Denial, Locale } from '../../src/call'
import enUS from '../locales/en-US.yml'
import zhCN from '../locales/zh-CN.yml'

type ResultOf<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>

const config = useConfig()

/** Why the server last refused us, if it did. */
export const denial = ref<Denial>()

// The console keeps the page alive, and a refusal was for the user before.
watch(
  () => store.user,
  () => (denial.value = undefined),
)

export function currentLocale(): Locale {
  return config.value.locale === 'en-US' ? 'en-US' : 'zh-CN'
}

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

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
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
