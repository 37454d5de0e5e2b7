import type {
  AgentPlugin,
  ToolCall,
  ToolCallResult,
  ToolDecision,
  TurnContext,
} from '@agentdir/host-api'
import { isRecord } from '@agentdir/kit'
import { endCall } from '../kernel/gate/trace'
import type { Turn } from '../kernel/turn/turn'
import { Refusal } from '../kernel/util/tool-errors'
import type { HostChannel } from './host-channel'
import type { HostLink } from './host-link'
import type { HostTurn } from './host-turn'
import { cutToAllowance } from './long-reply'
import { collectMessages } from './outlets'

/** How a model speaks where the host does not send its text. */
const REPLY_TOOL = 'send_message'
/** G1's tool for other channels. It is no reply, so it passes the gate like any other. */
const RELAY_TOOL = 'sendMessage'
/** Refusing these would leave a model no way to stop. */
const ENDING_TOOLS = ['finalize', 'finish']

/**
 * Takes the host's and other plugins' tools to the gate. It is a plugin of its own because it must
 * come last, where the persona must come first: on G3 a later `allow` cancels a block.
 */
export function createGuardPlugin(link: HostLink, key: string): AgentPlugin {
  async function beforeToolCall(
    first: ToolCall | ToolDecision,
    second: TurnContext | ToolCall,
  ): Promise<ToolDecision | undefined> {
    const call = 'toolName' in first ? first : callAfter(first, second as ToolCall)
    const hosted = link.channels.get(key)
    const turn = hosted?.running?.turn
    if (!call || !hosted?.running || !turn) return undefined
    hosted.running.strayCalls.noteReached(call.toolCallId)
    try {
      return await admit(hosted, hosted.running, turn, call)
    } catch (error) {
      if (error instanceof Refusal) return { type: 'block', reason: error.message }
      throw error
    }
  }

  const afterToolCall = (result: ToolCallResult): void =>
    complete(link.channels.get(key)?.running, result)
  return { name: 'agentdir-guard', enforce: 'post', beforeToolCall, afterToolCall }
}

/** G3 passes what earlier plugins decided. Nothing when they have blocked the call. */
function callAfter(decision: ToolDecision, call: ToolCall): ToolCall | undefined {
  if (decision.type === 'block') return undefined
  return decision.type === 'replace' ? { ...call, args: decision.args } : call
}

async function admit(
  hosted: HostChannel,
  running: HostTurn,
  turn: Turn,
  call: ToolCall,
): Promise<ToolDecision | undefined> {
  const { toolName, toolCallId, args } = call
  // Our own tools get to the gate when they run.
  if (ENDING_TOOLS.includes(toolName) || hosted.prompt.isOurs(toolName)) return undefined
  if (toolName === REPLY_TOOL || toolName === RELAY_TOOL) refuseRepeat(turn, args)

  // A reply always passes. Sent to another channel, it is not a reply.
  const target = isRecord(args) ? args.channel : undefined
  if (toolName === REPLY_TOOL && (!target || target === turn.channel.channelId)) {
    if (turn.stopReason) throw new Refusal('the turn was stopped')
    const { steps } = running.kernel ?? {}
    if (steps?.isSilence(turn, textsIn(args).join('\n'))) {
      throw new Refusal('nothing was sent, as you chose. End the turn.')
    }
    const shaped = steps?.isShaped(turn)
      ? await collectMessages(running, steps, turn, textsIn(args))
      : undefined
    if (shaped?.length === 0) {
      throw new Refusal(
        'there is no text left to send: the rest has been dealt with. End the turn.',
      )
    }
    const cut = cutToAllowance(turn, shaped ?? textsIn(args)) ?? shaped
    if (cut?.length === 0) throw new Refusal('this reply has had all its messages. End the turn.')
    // The turn outlasts its last reply for a moment, in which a reload cuts nothing off.
    const isAnswer = isRecord(args) && !args.continue && running.unseen.size === 0
    if (isAnswer) running.asked = []
    running.noteDelivery('unconfirmed')
    running.kernel?.steps.noteSpeech(turn, (shaped ?? textsIn(args)).join('\n'))
    return cut && { type: 'replace', args: { ...Object(args), messages: cut } }
  }
  const record = await running.kernel?.gate.admitHostCall(turn, toolName, args)
  if (record) running.hostCalls.set(toolCallId, record)
  return undefined
}

function textsIn(args: unknown): string[] {
  const { messages, content } = isRecord(args) ? args : {}
  return [messages ?? content ?? []].flat().map(String)
}

function refuseRepeat(turn: Turn, args: unknown): void {
  const { messages, content, channel, channelId } = isRecord(args) ? args : {}
  const message = JSON.stringify([messages, content, channel, channelId])
  if (turn.said.has(message)) {
    turn.stop('repeated-send')
    throw new Refusal('you have sent this already')
  }
  turn.said.add(message)
}

function complete(running: HostTurn | undefined, outcome: ToolCallResult): void {
  const { toolCallId, toolName, args, result, isError } = outcome
  const record = running?.hostCalls.get(toolCallId)
  if (!running?.turn || !record) return
  running.hostCalls.delete(toolCallId)

  // YesImBot's own tools report a failure in their result.
  const failed = isError || (isRecord(result) && Boolean(result.error))
  const output = typeof result === 'string' ? result : (JSON.stringify(result) ?? '')
  endCall(running.turn, record, failed ? 'failed' : 'ok', output)
  if (failed) running.turn.toolBudget.noteFailure(toolName, args)
  else running.kernel?.gate.noteResult(running.turn, toolName, args, { output })
}
