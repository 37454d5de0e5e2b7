import type { Awaitable } from 'koishi'
import type {
  AgentRuntime,
  AgentTool,
  HookResult,
  ToolCall,
  ToolCallResult,
  ToolDecision,
} from './agent-plugin'
import type { AgentEntry, ModelMessage, TurnResult } from './messages'

export interface G3Agent extends AgentRuntime {
  send(message: unknown, options?: unknown): string | undefined
}

export interface G3Step {
  turnId: string
  signal: AbortSignal
  stepNumber: number
  /** A `system` message here fails the turn. */
  messages: ModelMessage[]
  activeTools?: readonly string[]
}

/** The plugin of the newest YesImBot, which ignores `tools` and `appendSystemPrompt` in silence. */
export interface G3AgentPlugin {
  name: string
  enforce?: 'pre' | 'post'
  init?(agent: G3Agent): Awaitable<void>
  /** Read each turn. */
  extendInstructions?(): HookResult<string>
  /** Read each turn. */
  extendTools?(): HookResult<Record<string, AgentTool>>
  onAppend?(entries: AgentEntry[]): HookResult<AgentEntry[]>
  transformEntries?(entries: readonly AgentEntry[]): HookResult<readonly AgentEntry[]>
  prepareStep?(step: G3Step): HookResult<G3Step>
  /** Piped: an `allow` cancels an earlier plugin's block. */
  beforeToolCall?(decision: ToolDecision, call: ToolCall): HookResult<ToolDecision>
  afterToolCall?(result: ToolCallResult): HookResult<ToolCallResult>
  onStepFinish?(step: { turnId: string; stepNumber: number }): HookResult<{ continue: boolean }>
  onTurnFinish?(result: TurnResult): Awaitable<void>
  stop?(): Awaitable<void>
}
