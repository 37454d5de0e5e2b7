import type { Awaitable, Element } from 'koishi'
import type {
  AgentEntry,
  AgentMessage,
  CustomMessage,
  ModelMessage,
  SystemMessage,
  TurnResult,
  Usage,
} from './messages'
import type { MessageInput } from './records'

/** A model object of the host's own AI SDK. Plugins only pass it on. */
export type LanguageModel = object

/**
 * What a content filter refused. `request` is the message to be answered, and `instructions` include
 * tools' descriptions: for these two the model is not asked. The others are left out: a `message`,
 * name or quote, an `image`, an earlier `answer`, a `tool`'s result, or `context` such as a note.
 */
export type Flagged =
  'request' | 'instructions' | 'message' | 'image' | 'answer' | 'tool' | 'context'

export interface RuntimeEvent {
  type:
    | `turn.${'queued' | 'start' | 'delta' | 'step' | 'done' | 'failed' | 'aborted'}`
    | `tool.${'start' | 'done' | 'failed' | 'blocked'}`
    | `agent.${'init' | 'stop'}`
    | `plugin.${'error' | 'disabled'}`
    | 'message.appended'
    // agentdir-host: the `usage` of a model call that is no step, such as for a summary.
    | 'turn.spend'
    // agentdir-host: an input or a refresh is held up until this turn is over.
    | 'turn.awaited'
    // agentdir-host: the provider's content filter refused the `flagged` part of a request.
    | 'turn.moderated'
    // agentdir-host: it has sent a `notice` of its own, such as an apology for a failure.
    | 'turn.notice'
  turnId?: string
  flagged?: Flagged
  notice?: { text: string; delivered: boolean }
  toolName?: string
  toolCallId?: string
  message?: AgentMessage
  usage?: Usage
  error?: { name: string; message: string }
}

export interface RuntimeChannel {
  /** The newest YesImBot publishes under `agent`, other hosts under `internal`. Returns a disposer. */
  subscribe(topic: 'internal' | 'agent', listener: (event: RuntimeEvent) => void): () => void
}

export interface RuntimeStorage {
  append(...entries: AgentEntry[]): Awaitable<void>
  read(): Awaitable<readonly AgentEntry[]>
  clear(): Awaitable<void>
}

/** Scratch values that last until the runtime is rebuilt. */
export interface RuntimeState {
  get(): Record<string, unknown>
  set(next: Record<string, unknown>): void
  update(change: (current: Record<string, unknown>) => Record<string, unknown>): void
}

export interface AgentRuntime {
  id: string
  channel: RuntimeChannel
  state: RuntimeState
  storage: RuntimeStorage
  /** Missing on an older YesImBot. */
  getModel?(): LanguageModel
  /** Missing on an older YesImBot. Applies from the next step. */
  setModel?(model: LanguageModel): void
  /** agentdir-host: `tools` and the prompt hooks are read after each `turn.start`, not once. */
  rereadsEachTurn?: boolean
  /** Aborts the running turn, its model call and its tools' signal. Missing on an older YesImBot. */
  interrupt?(reason?: unknown): Awaitable<void>
  /** agentdir-host: the `asset://` addresses of a message's images, those that it quotes included. */
  imagesOf?(input: MessageInput): string[]
}

export interface HookContext {
  runtime: { id: string }
  channel: RuntimeChannel
  state: RuntimeState
}

export interface TurnContext extends HookContext {
  turnId: string
  signal: AbortSignal
}

/** The result of the AI SDK's `jsonSchema()`. Without `validate`, input is not checked. */
export interface InputSchema {
  jsonSchema: unknown
  validate?(value: unknown): Validation | PromiseLike<Validation>
}

type Validation = { success: true; value: unknown } | { success: false; error: Error }

/** The newest YesImBot passes only `toolCallId` and `abortSignal`. */
export interface ToolContext extends Partial<HookContext> {
  toolCallId: string
  abortSignal?: AbortSignal
  turnId?: string
  storage?: RuntimeStorage
  messages?: unknown[]
}

export type ToolOutputPart =
  { type: 'text'; text: string } | { type: 'image-data'; data: string; mediaType: string }

export type ToolModelOutput =
  | { type: 'text'; value: string }
  | { type: 'json'; value: unknown }
  | { type: 'content'; value: ToolOutputPart[] }

export interface AgentTool {
  name: string
  description: string
  inputSchema: InputSchema
  execute(input: unknown, context: ToolContext): Awaitable<unknown>
  /** Must be pure: it may be called more than once for a call. */
  toModelOutput?(call: { toolCallId: string; input: unknown; output: unknown }): ToolModelOutput
  /** A step whose calls are all terminal ends the turn. Not every YesImBot reads this. */
  terminal?: boolean | ((input: unknown) => boolean)
  /** agentdir-host: it waits for people, so nothing is held back and the bot is not shown typing. */
  waits?: boolean
}

export interface ToolCall {
  toolCallId: string
  toolName: string
  args: unknown
}

export interface ToolCallResult extends ToolCall {
  result: unknown
  isError: boolean
}

export type ToolDecision =
  { type: 'allow' } | { type: 'block'; reason: string } | { type: 'replace'; args: unknown }

export type SystemPromptAppend = string | SystemMessage | (string | SystemMessage)[]

/** What a hook returns: a replacement, or nothing to leave things as they are. */
export type HookResult<T> = Awaitable<T | undefined | void>

/** How many chat messages may still be sent. The host asks once it has split a text. */
export interface MessageAllowance {
  readonly left: number
  /** The first `count` of them are sent, and then the notice, if there is one. */
  take(wanted: number): { count: number; notice?: Element[] }
}

/** agentdir-host: the way to the chat, for a plugin that delivers the model's text. */
export interface ReplyOutlet {
  /** Formats, splits and sends text as the host would. Gives the text, or '' if none was sent. */
  say(this: void, text: string): Promise<string>
  /** Sends elements as they are, and keeps no note of them. False if they did not arrive. */
  post(this: void, content: Element[]): Promise<boolean>
  /** The messages that `say` would make of a text. */
  partsOf(this: void, text: string): Element[][]
  /** How many messages `say` would make of a text. */
  count(this: void, text: string): number
  /** How many more messages the allowance and the platform will take. */
  left(this: void): number
}

/** The plugin of YesImBot's documentation, and of agentdir-host. Hooks are called without `this`. */
export interface AgentPlugin {
  name: string
  version?: string
  enforce?: 'pre' | 'post'
  /** Drop this plugin, rather than fail the channel, when it cannot be initialised. */
  optional?: boolean
  init?(runtime: AgentRuntime): Awaitable<void>
  tools?: AgentTool[] | ((runtime: AgentRuntime) => Awaitable<AgentTool[]>)
  appendSystemPrompt?(context: HookContext): HookResult<SystemPromptAppend>
  /** YesImBot never calls this. */
  extendSystemPrompt?(prompt: string, context: HookContext): HookResult<string>
  extendTools?(tools: AgentTool[], context: HookContext): HookResult<AgentTool[]>
  onAppend?(entries: AgentEntry[], context: HookContext): HookResult<AgentEntry[]>
  transformEntries?(entries: readonly AgentEntry[]): HookResult<readonly AgentEntry[]>
  transformMessages?(history: AgentMessage[], context: TurnContext): Awaitable<AgentMessage[]>
  toModelMessages?(
    message: CustomMessage,
    context: TurnContext & { history: AgentMessage[]; current: AgentMessage[] },
  ): HookResult<ModelMessage | ModelMessage[]>
  prepareStep?(
    messages: ModelMessage[],
    context: TurnContext & { stepNumber: number },
  ): HookResult<ModelMessage[]>
  beforeToolCall?(call: ToolCall, context: TurnContext): HookResult<ToolDecision>
  afterToolCall?(result: ToolCallResult, context: TurnContext): HookResult<Partial<ToolCallResult>>
  onTurnFinish?(result: TurnResult, context: HookContext & { turnId: string }): Awaitable<void>
  stop?(): Awaitable<void>
  /**
   * agentdir-host: which of the channel's histories this runtime reads and writes. The first
   * plugin that has one decides; a `post` can name another for its own turn.
   */
  sessionKey?: string
  /** agentdir-host: caps the messages of the running turn. The first plugin that gives one decides. */
  allowance?(): MessageAllowance | undefined
  /** agentdir-host: true if nobody asked for the running turn, so that it shows no typing, and its failure is only logged. */
  isUnasked?(): boolean
  /** agentdir-host: the IANA zone of the times that the model reads. The first that is given holds. */
  timeZone?(): string | undefined
  /**
   * agentdir-host: the text of a PDF or an Office file that a member sent, or what the model is told
   * in its place. The first plugin that has this decides.
   */
  readDocument?(name: string, bytes: Uint8Array): HookResult<{ text: string } | { problem: string }>
  /**
   * agentdir-host: sends the model's text in the host's place, and resolves to as much of it as was
   * said, which the history then keeps. The first plugin that gives a promise decides.
   */
  deliver?(text: string, outlet: ReplyOutlet): Promise<string> | undefined
}
