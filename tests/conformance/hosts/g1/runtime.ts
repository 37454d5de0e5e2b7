import type { AgentMessage, AgentPlugin } from '@agentdir/host-api'
import type { h } from 'koishi'
import { serial } from '../shared/async'
import { describeError } from '../shared/errors'
import type { Runtime, Setting, TurnOrigin } from '../shared/generation'
import { announce, deliveryFailure } from '../shared/inputs'
import { pace } from '../shared/pace'
import { segmentsOf } from '../shared/reply'
import { createTurn, type Turn, Turns } from '../shared/turns'
import { createAgent } from './agent'
import { Outputs } from './outputs'
import { runTurn } from './turn'

function speechOf(message: AgentMessage) {
  if (message.role !== 'assistant') return ''
  if (typeof message.content === 'string') return message.content
  const parts = message.content as { type: string; text?: string }[]
  return parts.map((part) => (part.type === 'text' ? part.text : '')).join('')
}

/** A channel in which all that the model writes is sent, at a pace that outlasts the turn. */
export async function createRuntime(setting: Setting<AgentPlugin>): Promise<Runtime> {
  const { ctx, bot, scope, resources, inOrder } = setting
  const agent = await createAgent(setting)
  const turns = new Turns()
  const delivering = serial()
  const stopping = new AbortController()

  /** The model reads of the failure in its next turn. Will is not asked. */
  function reportFailure(delivery: object) {
    return inOrder(async () => {
      const input = deliveryFailure(scope, bot.selfId, delivery)
      await agent.append([input])
      announce(ctx, input)
    })
  }

  /** After `pacedSegments` in `core/src/messengers/index.ts` at a9d9ac2. */
  async function deliver(turn: Turn, outputs: Outputs, origin: TurnOrigin) {
    // Koishi only logs what fails in `session.send`, so such an answer counts as delivered.
    const send = (segment: h[]) =>
      origin.session ? origin.session.send(segment) : bot.sendMessage(scope.channelId, segment)
    let place = { turnId: '', messageId: turn.input.id, segmentIndex: 0, segmentTotal: 0 }
    try {
      for await (const output of outputs) {
        for (const [index, segment] of output.segments.entries()) {
          await pace(stopping.signal)
          if (stopping.signal.aborted) return
          const position = { segmentIndex: index + 1, segmentTotal: output.segments.length }
          place = { turnId: turn.id, messageId: output.message.id, ...position }
          await send(segment)
        }
      }
    } catch (cause) {
      const error = describeError(cause)
      await reportFailure({ ...place, error })
      ctx.logger('yesimbot').warn('delivery.failed: %s', error.message)
    }
  }

  function failureOf({ status, error }: Turn) {
    if (status === 'aborted') return new Error('Agent turn aborted')
    return error && new Error(error.message)
  }

  return {
    turns,
    store: async (input) => void (await agent.append([input])),
    answer(input, origin) {
      const turn = createTurn(input)
      const outputs = new Outputs()
      const inTurn = serial()
      let hasSpoken = false

      async function take(message: AgentMessage) {
        const segments = await segmentsOf(speechOf(message), resources)
        if (segments.length === 0) return
        hasSpoken = true
        outputs.push({ message, segments })
      }
      async function close() {
        if (hasSpoken && !turn.error) await origin.observe?.(turn)
        outputs.close(failureOf(turn))
      }

      void turn.end.opened.then(() => inTurn(close))
      turns.add(turn, () => runTurn(agent, turn, (message) => void inTurn(() => take(message))))
      agent.emit({ type: 'turn.queued', turnId: turn.id })
      return delivering(() => deliver(turn, outputs, origin))
    },
    async stop() {
      stopping.abort()
      await turns.stop()
      await agent.stop()
    },
  }
}
