import type { MessagePart, ModelMessage, StoredModelMessage } from '@agentdir/host-api'
import { estimateTokens } from '@agentdir/kit'
import { briefingOf } from '../kernel/reply/briefing'
import { charge } from '../kernel/reply/budget'
import { countTokens } from '../kernel/budget/tokens'
import type { Turn } from '../kernel/turn/turn'
import { SILENCE } from './perform'
import type { Running } from './running'
import type { Seat } from './seat'

/**
 * Takes note of one step's answer, before the host stores it and sends its text. Returns it without
 * text that must not be sent.
 */
export function takeAnswer(
  seat: Seat,
  running: Running,
  answer: StoredModelMessage,
): StoredModelMessage {
  const { turn } = running
  const parts = partsOf(answer)
  const calls = parts.filter(({ type }) => type === 'tool-call')
  if (calls.length > 0) running.toolBudget.countStepWithCalls()
  if (!turn) return answer
  chargeFor(turn, running.request ?? [], answer)
  running.request = undefined

  const text = parts
    .map((part) => (part.type === 'text' ? fieldOf(part, 'text') : ''))
    .join('')
    .trim()
  if (!text || !seat.sendsText) return answer
  // Where the host cannot abort a model call, a stopped turn's answer still arrives.
  const isUnwanted = turn.stopReason !== undefined || running.said.has(text) || text === SILENCE

  const step = JSON.stringify([
    text,
    calls.map((call) => [fieldOf(call, 'toolName'), fieldOf(call, 'input')]),
  ])
  if (calls.length > 0 && running.said.has(step)) turn.stop('repeated-send')
  if (isUnwanted) return { ...answer, content: parts.filter(({ type }) => type !== 'text') }

  running.said.add(text).add(step)
  noteSpeech(seat, running, turn, text)
  return answer
}

export function noteSpeech(seat: Seat, running: Running, turn: Turn, text: string): void {
  turn.transcript.speak(text)
  running.noteDelivery('unconfirmed')
  seat.link.engine?.decider.noteReply(turn)
}

export function chargeFor(
  turn: Turn,
  request: ModelMessage[],
  answer?: Partial<StoredModelMessage>,
): void {
  const { usage, content = '' } = answer ?? {}
  const reported = {
    input: usage?.inputTokens,
    cached: usage?.inputTokenDetails?.cacheReadTokens,
    output: usage?.outputTokens,
  }
  const estimate = (): { input: number; output: number } => {
    const { instructions, situation, tools } = briefingOf(turn)
    const sent = [
      instructions,
      situation,
      ...tools.values(),
      request.map((message) => message.content),
    ]
    return { input: estimateTokens(textIn(sent)), output: estimateTokens(textIn(content)) }
  }
  charge(turn, countTokens(reported, estimate))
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
