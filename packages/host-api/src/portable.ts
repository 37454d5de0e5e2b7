import type { Awaitable, Bot } from 'koishi'
import type {
  AgentPlugin,
  AgentTool,
  HookResult,
  InputSchema,
  SystemPromptAppend,
  ToolCall,
  ToolCallResult,
  ToolContext,
  ToolDecision,
  ToolOutputPart,
} from './agent-plugin'
import type { AgentEntry, AgentMessage, ModelMessage, TurnResult } from './messages'
import type { ChannelScope } from './records'

/**
 * A `ChannelPlugin` that YesImBot's own types accept too. They know each message exactly and take
 * only a schema of their AI SDK, so here a hook gives back the messages that it got, or text.
 * `Schema` is the type of that name in the package `ai`.
 */
export interface PortableChannelPlugin<Schema extends InputSchema = never> {
  setup(scope: ChannelScope, bot: Bot): Awaitable<PortableAgentPlugin<Schema> | null>
}

export interface PortableAgentPlugin<Schema extends InputSchema = never> extends Pick<
  AgentPlugin,
  'name' | 'version' | 'enforce' | 'optional' | 'stop'
> {
  init?(runtime: PortableRuntime): Awaitable<void>
  tools?: PortableTool<Schema>[] | ((runtime: PortableRuntime) => Awaitable<PortableTool<Schema>[]>)
  appendSystemPrompt?(): HookResult<SystemPromptAppend>
  onAppend?<Entry extends AgentEntry>(entries: Entry[]): HookResult<Entry[]>
  transformEntries?<Entry extends AgentEntry>(entries: readonly Entry[]): HookResult<Entry[]>
  toModelMessages?(message: AgentMessage): HookResult<TextMessage | TextMessage[]>
  prepareStep?<Message extends ModelMessage>(
    messages: readonly Message[],
    context: InTurn & { stepNumber: number },
  ): HookResult<(Message | TextMessage)[]>
  beforeToolCall?(call: ToolCall, context: InTurn): HookResult<ToolDecision>
  afterToolCall?(result: ToolCallResult, context: InTurn): HookResult<Partial<ToolCallResult>>
  onTurnFinish?(result: TurnResult, context: InTurn): Awaitable<void>
}

export interface PortableTool<Schema extends InputSchema> extends Pick<
  AgentTool,
  'name' | 'description'
> {
  inputSchema: Schema
  execute(
    input: unknown,
    context: Pick<ToolContext, 'toolCallId' | 'abortSignal' | 'turnId'>,
  ): Awaitable<unknown>
  toModelOutput?(call: {
    output: unknown
  }): { type: 'text'; value: string } | { type: 'content'; value: ToolOutputPart[] }
}

interface PortableRuntime {
  id: string
  channel: {
    subscribe(
      topic: 'internal',
      listener: (event: { type: string; turnId?: string }) => void,
    ): () => void
  }
  storage: { read(): Awaitable<readonly AgentEntry[]> }
}

interface InTurn {
  turnId: string
  signal?: AbortSignal
}

interface TextMessage {
  role: 'system' | 'user' | 'assistant'
  content: string
}
