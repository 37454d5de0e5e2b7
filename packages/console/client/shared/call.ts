import { message, send, useConfig } from '@koishijs/client'
import { ref } from 'vue'
import type { Denial } from '../../src/access'
import type * as api from '../../src/api'
import type { Answer, Call, Locale } from '../../src/call'

type Api = typeof api
type ArgsOf<Name extends keyof Api> = Api[Name] extends (call: Call, ...args: infer Args) => unknown
  ? Args
  : never

/** What a function of the server gives. */
export type ResultOf<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>

const config = useConfig()
const sendRaw = send as (type: string, ...args: unknown[]) => Promise<unknown> | undefined

/** Why the server last refused us, if it did. */
export const denial = ref<Denial>()

export function currentLocale(): Locale {
  return config.value.locale === 'en-US' ? 'en-US' : 'zh-CN'
}

/** Calls a function of `src/api`. It rejects with a message in the page's language. */
export async function call<Name extends keyof Api>(
  name: Name,
  ...args: ArgsOf<Name>
): Promise<ResultOf<Name>> {
  const sent = await sendRaw(`agentdir/${name}`, currentLocale(), ...args)
  const answer = sent as Answer<ResultOf<Name>> | undefined
  if (!answer) throw new Error('offline')
  denial.value = 'denied' in answer ? answer.denied : undefined
  if ('denied' in answer) throw new Error(answer.denied)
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
