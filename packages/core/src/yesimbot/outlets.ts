import type { ReplyOutlet } from '@agentdir/host-api'
import type { Element } from 'koishi'
import type { Steps } from '../kernel/reply/steps'
import type { Turn } from '../kernel/turn/turn'
import type { HostTurn } from './host-turn'
import { markdownOf, partsOf } from './markup'

/** Our host lets the shapers send, and waits for them. Nothing if none of them applies. */
export function deliverLive(
  running: HostTurn,
  text: string,
  outlet: ReplyOutlet,
): Promise<string> | undefined {
  const { turn, kernel } = running
  if (!turn || !kernel?.steps.isShaped(turn)) return undefined
  return kernel.steps.deliver(turn, text, {
    ...outlet,
    isLive: true,
    recasting: {
      markdownOf: (text) => text,
      partsOf: outlet.partsOf,
      async postFor(_, content) {
        const hasArrived = await outlet.post(content)
        if (hasArrived) running.noteDelivery('delivered')
        return hasArrived
      },
    },
    isOvertaken: () => running.unseen.size > 0,
    say(message) {
      running.noteDelivery('unconfirmed')
      return outlet.say(message)
    },
    async post(content) {
      const hasArrived = await outlet.post(content)
      if (hasArrived) turn.transcript.post(content)
      if (hasArrived) running.noteDelivery('delivered')
      return hasArrived
    },
  })
}

/** YesImBot sends by itself, so it is given the messages that the shapers make of the texts. */
export async function collectMessages(
  running: HostTurn,
  steps: Steps,
  turn: Turn,
  texts: string[],
): Promise<string[]> {
  async function post(content: Element[], words?: string): Promise<boolean> {
    const { delivered } = await turn.say(content, turn.allowance, words)
    if (delivered) running.noteDelivery('delivered')
    return delivered
  }

  const messages: string[] = []
  for (const text of texts) {
    await steps.deliver(turn, text, {
      isLive: false,
      isOvertaken: () => false,
      recasting: { markdownOf, partsOf, postFor: (words, content) => post(content, words) },
      async say(message) {
        messages.push(message)
        return message
      },
      post,
      count: () => 1,
      left: () => turn.allowance.left - messages.length,
    })
  }
  return messages
}
