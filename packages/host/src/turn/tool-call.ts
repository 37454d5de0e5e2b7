import type {
  AgentMessage,
  AgentTool,
  ToolCall,
  ToolCallResult,
  TurnContext,
} from '@agentdir/host-api'
import { errorInfo, toError } from '../errors'
import type { RequestedToolCall } from '../models/answer'
import { schemaOf } from '../models/stream'
import type { Runtime } from '../runtime'
import { errorOutput, plainOutput, shapedOutput, type ToolOutput } from './tool-output'

export interface ToolCallOutcome extends ToolOutput {
  /** The tool succeeded, and needs no answer from the model. */
  terminal?: boolean
}

export interface ToolCallContext {
  runtime: Runtime
  turn: TurnContext
  tools: AgentTool[]
  /** The turn's inputs and outputs so far. */
  messages: AgentMessage[]
}

async function validate(tool: AgentTool, args: unknown): Promise<unknown> {
  const checked = await schemaOf(tool).validate?.(args)
  if (!checked) return args
  if (checked.success) return checked.value
  throw new Error(`Invalid input for ${tool.name}: ${checked.error.message}`)
}

/** The call as the plugins let it pass, or the reason why one of them blocked it. */
async function approve(
  requested: ToolCall,
  { runtime, turn }: ToolCallContext,
): Promise<ToolCall | { reason: string }> {
  let call = requested
  for (const plugin of runtime.plugins) {
    try {
      const decision = await plugin.beforeToolCall?.(call, turn)
      if (decision?.type === 'block') return { reason: decision.reason }
      if (decision?.type === 'replace') call = { ...call, args: decision.args }
    } catch (error) {
      runtime.report(plugin.name, 'beforeToolCall', error)
      return { reason: 'plugin-error' }
    }
  }
  return call
}

async function execute(
  tool: AgentTool,
  call: ToolCall,
  { runtime, turn, messages }: ToolCallContext,
): Promise<ToolCallResult> {
  const { signal, ...shared } = turn
  let executed: ToolCallResult
  try {
    const result = await tool.execute(call.args, {
      ...shared,
      toolCallId: call.toolCallId,
      abortSignal: signal,
      storage: runtime.api.storage,
      messages: [...messages],
    })
    executed = { ...call, result, isError: false }
  } catch (error) {
    executed = { ...call, result: toError(error).message, isError: true }
  }

  const patched = await runtime.pipe('afterToolCall', executed, async (plugin, value) => ({
    ...value,
    ...(await plugin.afterToolCall?.(value, turn)),
  }))
  return executed.isError ? executed : patched
}

async function present(
  tool: AgentTool,
  { toolCallId, args: input, result: output }: ToolCallResult,
  { runtime }: ToolCallContext,
): Promise<ToolCallOutcome> {
  const shaped = await tool.toModelOutput?.({ toolCallId, input, output })
  const presented = shaped ? await shapedOutput(shaped, runtime.resources) : plainOutput(output)
  const terminal = typeof tool.terminal === 'function' ? tool.terminal(input) : tool.terminal
  return { ...presented, terminal }
}

/** Runs one call through the plugins' hooks. Whatever goes wrong becomes its result. */
export async function runToolCall(
  requested: RequestedToolCall,
  context: ToolCallContext,
): Promise<ToolCallOutcome> {
  const { runtime, turn, tools } = context
  const { toolCallId, toolName, problem } = requested
  const about = { turnId: turn.turnId, toolName, toolCallId }
  try {
    const tool = tools.find(({ name }) => name === toolName)
    if (problem || !tool) throw new Error(problem ?? `There is no tool named ${toolName}.`)
    const args = await validate(tool, requested.args)

    const call = await approve({ toolCallId, toolName, args }, context)
    if ('reason' in call) {
      runtime.publish({ type: 'tool.blocked', ...about })
      return plainOutput({ blocked: true, reason: call.reason })
    }
    if (turn.signal.aborted) throw new Error('The turn was interrupted before this call ran.')

    runtime.publish({ type: 'tool.start', ...about })
    const executed = await execute(tool, call, context)
    if (executed.isError) throw executed.result
    const outcome = await present(tool, executed, context)
    runtime.publish({ type: 'tool.done', ...about })
    return outcome
  } catch (thrown) {
    const error = errorInfo(thrown)
    runtime.publish({ type: 'tool.failed', ...about, error })
    return errorOutput(error.message)
  }
}
