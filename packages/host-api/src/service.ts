import type { Fragment, Session } from 'koishi'
import type { LanguageModel, MessageAllowance } from './agent-plugin'
import type { ChannelPlugin } from './channel-plugin'
import type { Price, Usage } from './messages'
import type { EmbeddingModel, ImageModel, ModelChecks } from './models'
import type { ChannelScope, EventRecord } from './records'
import type { ChannelResources, ResourceReader } from './resources'
import type { WillPlugin } from './will'

export interface PostOptions {
  /** `false` only stores the event. */
  trigger?: boolean
  ifBusy?: 'defer' | 'join' | 'reject'
  /** Ignored by an older YesImBot. */
  delivery?: 'channel' | 'silent'
  /** agentdir-host: the history that this event and its turn belong to. */
  sessionKey?: string
  /** agentdir-host: the message that its turn answers. Some platforms accept nothing but answers. */
  session?: Session
  /**
   * agentdir-host: the ids of the stored inputs that its turn is for. The event is then stored only
   * if something else has come after them.
   */
  answers?: string[]
}

/** One request to a model, outside any turn. */
export interface Question {
  system: string
  prompt: string
  signal: AbortSignal
  /** Told what each call cost, also one that failed or was cut off. */
  onSpend(usage: Usage): void
}

/** A member's message that a plugin answered by itself, and that is in no history. */
export interface AnsweredCommand {
  text: string
  messageId?: string
  user: { id: string; name: string }
}

export interface SendOptions {
  /** The message that this answers. Some platforms accept nothing but answers. */
  session?: Session
  /** The history to note it in. Default: the channel's own. */
  sessionKey?: string
  /** What it is the output of, for the model to read beside it. */
  command?: AnsweredCommand
  /** Caps the messages that it is split into. */
  allowance?: MessageAllowance
}

export type SendOutcome =
  { delivered: true; messageIds: string[] } | { delivered: false; error: string }

export interface ResolvedChatModel {
  fullId: string
  providerId: string
  modelId: string
  model: LanguageModel
  /** agentdir-host: false if the operator says so, or once the model has refused tools. */
  takesTools?: boolean
}

/** The service `yesimbot`. Its disposers are not tied to a Koishi context: call them yourself. */
export interface YesImBot {
  /** agentdir-host: what it does that no member's presence shows. */
  features?: {
    /** The system prompt starts with the plugins' text. */
    noPersona?: boolean
    /** It reads what Koishi's adapters leave out, such as forwards, cards and speech. */
    readsPlatforms?: boolean
    /** `sessionKey` is honoured. */
    sessionKeys?: boolean
    /** With image input on, `prepareStep` may add images, whichever model is in use. */
    anyImages?: boolean
    /** `read` gives a long text in pages, by its `offset`. */
    pagedRead?: boolean
    /** Recalled and edited messages are changed in its history. */
    recalls?: boolean
    /** An `allowance` is honoured. */
    allowances?: boolean
    /** A plugin's `deliver` is called. */
    delivers?: boolean
    /** A plugin's `timeZone` is honoured. */
    timeZones?: boolean
    /** How many model calls a turn may take. */
    maxSteps?: number
    /** Where on the operator's network members' attachments may be, as `host` or `host:port`. */
    privateHosts?: readonly string[]
    /** For how many days history is kept. 0 is for ever. */
    retentionDays?: number
  }
  agent: {
    use(plugin: ChannelPlugin): () => void
    will(plugin: WillPlugin): () => void
    /**
     * agentdir-host: sets channels up anew, once their running turn is over, keeping history.
     * Without a filter, all of them.
     */
    refresh?(filter?: (scope: ChannelScope) => boolean): void
  }
  messenger: {
    /** Resolves when the turn is over, whether or not it succeeded. */
    post(event: EventRecord, options?: PostOptions): Promise<void>
    /** agentdir-host: delivers without a turn, and notes the message in the channel's history. */
    send?(
      target: Pick<EventRecord, 'platform' | 'selfId' | 'channel' | 'guild' | 'user'>,
      content: Fragment,
      options?: SendOptions,
    ): Promise<SendOutcome>
  }
  resource: {
    get(scope: ChannelScope): Promise<ChannelResources>
    /** Throws on a scheme that is taken. */
    use(reader: ResourceReader): () => void
  }
  model: {
    /** Takes `providerId:modelId` or an alias, and throws for an unknown one. */
    resolveChatModel(reference: string, scope?: ChannelScope): ResolvedChatModel
    getDefaultChatModelId(): string | undefined
    getDefaultEmbeddingModelId?(): string | undefined
    /** Throws for an unknown one. YesImBot may give a name that only its own AI SDK can call. */
    resolveEmbedding?(reference: string): EmbeddingModel | string
    /** agentdir-host: nothing if none is set. Throws if the one that is set cannot be used. */
    getImageModel?(): ImageModel | undefined
    /** agentdir-host: the models' health, a provider's list of models, and a test call. */
    checks?: ModelChecks
    /**
     * agentdir-host: the price of a model (by default its own), and then of each other model that
     * a turn on it may call. `undefined` stands for a model without a price.
     */
    getPrices?(model?: LanguageModel): (Price | undefined)[]
    /** agentdir-host: the text that this model answers. No fallback takes its place. */
    ask?(reference: string, question: Question): Promise<string>
  }
}
