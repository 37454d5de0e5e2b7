// YesImBot sends as many messages as the model asks for, and cannot be given a cap. So the reply is
// cut before the host sees it.

import type { Turn } from '../kernel/turn/turn'

/** Each of these tags begins another message. */
const BREAK = /<\/?message(?:\s[^<>]*)?\/?>/

/** What may be sent of `texts`, one for each message, or nothing if all of it may. */
export function cutToAllowance({ allowance }: Turn, texts: string[]): string[] | undefined {
  const parts = texts.flatMap((text) => text.split(BREAK)).filter((part) => part.trim())
  const { count, notice } = allowance.take(parts.length)
  if (count === parts.length) return undefined
  return [...parts.slice(0, count), ...(notice ? [notice.join('')] : [])]
}
