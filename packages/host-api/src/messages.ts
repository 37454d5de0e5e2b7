/** One part of a message in the AI SDK's form: text, an image, a tool call, a tool result. */
export interface MessagePart {
  type: string
}

/** A message in the AI SDK's form, described as far as versions 6 and 7 agree. */
export interface ModelMessage {
  role: 'system' | 'user' | 'assistant' | 'tool'
  content: string | MessagePart[]
}

export interface SystemMessage {
  role: 'system'
  content: string
}

export interface Usage {
  inputTokens?: number
  outputTokens?: number
  totalTokens?: number
  /** Our host's: set on `turn.spend` if the provider did not report all of it. */
  estimated?: boolean
  inputTokenDetails?: { cacheReadTokens?: number; cacheWriteTokens?: number }
  /** agentdir-host: of the model that answered this call, if the operator has set one. */
  price?: Price
}

/** For a million tokens. Without a price of its own, any input costs `input`. */
export interface Price {
  /** Three capital letters, such as `CNY`. */
  currency: string
  input: number
  cached?: number
  cacheWrite?: number
  output: number
  /** For each picture that it makes, beside its tokens. */
  picture?: number
}

/** A message that reaches the model only through `toModelMessages`. Inputs are of this kind. */
export interface CustomMessage {
  id: string
  timestamp: number
  role: 'custom'
  type: string
  data: unknown
}

export interface StoredModelMessage extends ModelMessage {
  id: string
  timestamp: number
  /** On assistant messages: what the step that wrote it cost. */
  usage?: Usage
}

export type AgentMessage = CustomMessage | StoredModelMessage

interface Entry<Type extends string, Data> {
  id: string
  timestamp: number
  type: Type
  data: Data
}

export type MessageEntry = Entry<'message', AgentMessage>

/** One item of a channel's history. */
export type AgentEntry =
  MessageEntry | Entry<'event' | 'state' | 'compact' | 'willDecision', unknown>

export interface TurnResult {
  turnId: string
  status: 'done' | 'failed' | 'aborted'
  /** The turn's inputs and outputs. */
  messages: AgentMessage[]
  error?: { name: string; message: string; cause?: unknown }
  /** The sum of all steps, but only the last step's on an older YesImBot. */
  usage?: Usage
}
