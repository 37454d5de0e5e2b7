import type { MessagePart, ModelMessage, StoredModelMessage, YesImBot } from '@agentdir/host-api'
import { estimateTokens } from '@agentdir/kit'
import { countTokens, type Usage } from '../kernel/budget/tokens'
import type { Kernel } from '../kernel/kernel'
import type { Turn } from '../kernel/turn/turn'
import type { HostTurn } from './host-turn'
import { cutToAllowance } from './long-reply'
import { collectMessages } from './outlets'
import type { PacedReplies } from './paced-reply'

/** How a channel's host sends the model's text. */
interface Sender {
  sendsText: boolean
  pacesReplies: boolean
  features: YesImBot['features']
  replies: PacedReplies
}

/**
 * Takes note of one step's answer, before the host stores it and sends its text. Returns it without
 * text that must not be sent.
 */
export async function takeStoredAnswer(
  { sendsText, pacesReplies, replies, features }: Sender,
  running: HostTurn,
  answer: StoredModelMessage,
): Promise<StoredModelMessage> {
  const { turn, kernel } = running
  const parts = partsOf(answer)
  const calls = parts
    .filter(({ type }) => type === 'tool-call')
    .map((call) => ({ name: fieldOf(call, 'toolName'), input: fieldOf(call, 'input') }))
  if (!turn || !kernel) {
    if (calls.length > 0) running.toolBudget.countStepWithCalls()
    return answer
  }
  chargeFor(kernel, turn, running.unanswered ?? [], answer)
  running.unanswered = undefined

  const texts = parts.filter(({ type }) => type === 'text').map((part) => fieldOf(part, 'text'))
  const text = sendsText ? texts.join('').trim() : ''
  const said = kernel.steps.takeAnswer(turn, { text, calls })
  const isShaped = said !== '' && kernel.steps.isShaped(turn)
  // The shapers have their part later, when the host is about to send.
  const isShapedLater = isShaped && features?.delivers
  const isShapedHere = isShaped && !isShapedLater
  const messages = isShapedHere
    ? await collectMessages(running, kernel.steps, turn, [said])
    : [said]
  const cut = features?.allowances ? undefined : cutToAllowance(turn, messages)
  const speech = (cut ?? messages).join('<message/>')
  if (speech && !isShapedLater) running.noteDelivery('unconfirmed')
  if (speech && pacesReplies) replies.expect(running, speech)
  if (speech === text) return answer

  const first = parts.find(({ type }) => type === 'text')
  const content = parts.flatMap((part) => {
    if (part.type !== 'text') return [part]
    return part === first && speech ? [{ ...part, text: speech }] : []
  })
  return { ...answer, content }
}

export function chargeFor(
  { steps, budget, host }: Kernel,
  turn: Turn,
  messages: ModelMessage[],
  answer?: Partial<StoredModelMessage>,
): void {
  const { usage, content = '' } = answer ?? {}
  const reported = {
    ...usageOf(usage),
    // A call that was never answered is taken to have gone to the agent's own model.
    price: answer ? usage?.price : host.priceFor(turn.agent),
  }
  const estimate = (): { input: number; output: number } => {
    const { instructions, situation, tools } = steps.briefingOf(turn)
    const sent = [
      instructions,
      situation,
      ...tools.values(),
      messages.map((message) => message.content),
    ]
    return { input: estimateTokens(textIn(sent)), output: estimateTokens(textIn(content)) }
  }
  budget.charge(turn, countTokens(reported, estimate))
}

export function usageOf(usage: StoredModelMessage['usage']): Usage {
  return {
    input: usage?.inputTokens,
    cached: usage?.inputTokenDetails?.cacheReadTokens,
    cacheWrite: usage?.inputTokenDetails?.cacheWriteTokens,
    output: usage?.outputTokens,
    price: usage?.price,
    estimated: usage?.estimated,
  }
}

/** Without the bytes of images, which would count for far more than they cost. */
function textIn(value: unknown): string {
  return JSON.stringify(value, (key, item: unknown) =>
    key === 'data' || key === 'image' ? '' : item,
  )
}

function partsOf({ content }: ModelMessage): MessagePart[] {
  return typeof content === 'string' ? [{ type: 'text', text: content } as MessagePart] : content
}

function fieldOf(part: MessagePart, name: string): unknown {
  return Reflect.get(part, name)
}
