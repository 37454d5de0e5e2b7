import type { AgentMessage, ModelMessage, TurnResult } from '@agentdir/host-api'
import * as ai from 'ai'
import { describeError } from '../shared/errors'
import { showInput, withoutStamp } from '../shared/inputs'
import { createEntry, stamp } from '../shared/storage'
import type { Turn } from '../shared/turns'
import type { Agent } from './agent'
import { toolSetOf } from './tool-calls'

/** G1 has no limit. This one only keeps a test from running for ever. */
const SAFETY_STOP_STEPS = 100

/** Throws where nothing can catch it but the test runner, which fails the running test. */
function failTheTest() {
  const error = new Error(
    `a turn took ${SAFETY_STOP_STEPS} steps, and G1 would never have ended it`,
  )
  process.nextTick(() => {
    throw error
  })
  return error
}

/** Runs a turn to its end. `onOutput` gets each message of the model as it is stored. */
export async function runTurn(agent: Agent, turn: Turn, onOutput: (message: AgentMessage) => void) {
  const { hooks, emit } = agent
  const turnId = turn.id
  const { signal } = turn.controller
  const context = { ...agent.context, turnId, signal }
  const result: TurnResult = { turnId, status: 'done', messages: [] }
  let stepsTaken = 0

  /** New inputs come last, and no plugin's view of the history can hide them. */
  async function buildMessages(inputs: AgentMessage[]) {
    const entries = await agent.entriesOf(inputs, turnId)
    const current = entries.map(({ data }) => data)
    result.messages.push(...current)
    const earlier = (await agent.readHistory())
      .filter((entry) => !entries.some(({ id }) => id === entry.id))
      .map(({ data }) => data)
    const history = await hooks.transformMessages(earlier, context)

    const shown: ModelMessage[] = []
    const view = { ...context, history, current }
    for (const message of [...history, ...current]) {
      if (message.role !== 'custom') shown.push(withoutStamp(message))
      else shown.push(...(showInput(message) ?? (await hooks.toModelMessages(message, view))))
    }
    return shown
  }

  async function storeStep(step: ai.StepResult<ai.ToolSet>, messages: ai.ModelMessage[]) {
    const { usage, finishReason } = step
    result.usage = usage
    const stamped = messages.map((message) => ({
      ...stamp(),
      ...message,
      ...(message.role === 'assistant' && { usage, finishReason }),
    }))
    const entries = stamped.length > 0 ? await agent.append(stamped, turnId) : []
    for (const { data } of entries) {
      result.messages.push(data)
      onOutput(data)
    }
    emit({ type: 'turn.step', turnId, step: step.stepNumber })
  }

  /** One loop of `ai`. Step numbers start from 0 in each. */
  async function runPass(inputs: AgentMessage[]) {
    const opening = await buildMessages(inputs)
    let storedCount = 0
    const { fullStream } = ai.streamText({
      model: agent.model as ai.LanguageModel,
      system: agent.system,
      messages: opening as ai.ModelMessage[],
      tools: toolSetOf(agent, turn),
      stopWhen: ai.hasToolCall('finalize'),
      abortSignal: signal,
      maxRetries: 0,
      async prepareStep({ stepNumber }) {
        if (stepsTaken++ === SAFETY_STOP_STEPS) throw failTheTest()
        const messages = stepNumber === 0 ? opening : await buildMessages(turn.joined.splice(0))
        const prepared = await hooks.prepareStep(messages, { ...context, stepNumber })
        return { messages: [...prepared] as ai.ModelMessage[] }
      },
      async onStepFinish(step) {
        const fresh = step.response.messages.slice(storedCount)
        storedCount += fresh.length
        await storeStep(step, fresh)
      },
      onError: ({ error }) => agent.print(error),
    })
    for await (const part of fullStream) {
      await context.channel.emit('stream', part)
      if (part.type === 'text-delta') emit({ type: 'turn.delta', turnId, delta: part.text })
      if (part.type === 'error') throw part.error
    }
    signal.throwIfAborted()
  }

  function end(event: { type: string; turnId: string }) {
    emit(event)
    Object.assign(turn, { status: result.status, error: result.error })
    turn.end.open()
  }

  // This pause is why `turn.queued` comes before `turn.start`.
  await Promise.resolve()
  emit({ type: 'turn.start', turnId })
  try {
    for (let inputs = [turn.input]; inputs.length > 0; inputs = turn.joined.splice(0)) {
      await runPass(inputs)
    }
    end({ type: 'turn.done', turnId })
  } catch (error) {
    const aborted = error instanceof DOMException && error.name === 'AbortError'
    result.status = aborted ? 'aborted' : 'failed'
    result.error = describeError(error)
    const cause = aborted ? { reason: result.error.message } : { error: result.error }
    const event = { type: `turn.${result.status}`, turnId, ...cause }
    end(event)
    await agent.storage.append(createEntry('event', event))
  }
  await hooks.onTurnFinish(result, { ...agent.context, turnId })
}
