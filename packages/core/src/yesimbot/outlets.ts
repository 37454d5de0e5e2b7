import type { ReplyOutlet } from '@agentdir/host-api'
import type { Steps } from '../kernel/reply/steps'
import type { Turn } from '../kernel/turn/turn'

/** Our host lets the shapers send, and waits for them. */
export function deliverLive(
  steps: Steps,
  turn: Turn,
  text: string,
  outlet: ReplyOutlet,
): Promise<string> {
  return steps.deliver(turn, text, {
    ...outlet,
    isLive: true,
    post(content) {
      turn.transcript.post(content)
      return outlet.post(content)
    },
  })
}

/** YesImBot sends by itself, so it is given the messages that the shapers make of the texts. */
export async function collectMessages(
  steps: Steps,
  turn: Turn,
  texts: string[],
): Promise<string[]> {
  const messages: string[] = []
  for (const text of texts) {
    await steps.deliver(turn, text, {
      isLive: false,
      async say(message) {
        messages.push(message)
        return message
      },
      post: async (content) => (await turn.reply(content)).delivered,
      count: () => 1,
      left: () => turn.allowance.left - messages.length,
    })
  }
  return messages
}
