import type { Price, Usage } from './messages'

/** As much of the AI SDK's embedding model as plugins use. */
export interface EmbeddingModel {
  readonly modelId: string
  /** agentdir-host: if the operator has given one. */
  readonly price?: Price
  /** One request. The caller keeps to the service's limits of number and length. */
  doEmbed(options: {
    values: string[]
    abortSignal?: AbortSignal
  }): PromiseLike<{ embeddings: number[][]; usage?: { tokens: number } }>
}

/** A request for one picture. */
export interface Drawing {
  prompt: string
  maxBytes: number
  signal: AbortSignal
  /** Called for whatever the service bills, also if no picture comes of it. */
  onSpend(usage: Usage & { pictures: number }): void
}

export interface DrawingFailure {
  failure: 'moderated' | 'late' | 'too-large' | 'failed'
  /** For operators only. */
  reason: string
}

/** agentdir-host: the model that makes pictures. */
export interface ImageModel {
  readonly price?: Price
  /** Rejects only at an abort. */
  draw(drawing: Drawing): Promise<{ bytes: Uint8Array } | DrawingFailure>
}

/** What is wrong with a model. It never holds a key. */
export interface ModelProblem {
  /** Such as `key`, `balance`, `model`, `address` or `bad-url`. More may come. */
  cause: string
  /** The setting to mend, if any would help. */
  field?: string
  /** The cause and the cure, in the language that was asked for. */
  text: string
  /** The provider's own words, with its address. For operators only. */
  detail?: string
}

/** How a model has fared since the host was loaded. Times are in milliseconds since 1970. */
export interface ModelHealth {
  /** `providerId:modelId`, or the setting as it is written if that cannot be read. */
  model: string
  /** `failing`: its last call failed. `down`: that lasts, and no fallback answers in its place. */
  state: 'untried' | 'working' | 'failing' | 'down'
  /** The host's setting that names it, such as `chatModel`. Absent if only others ask for it. */
  namedIn?: string
  lastSuccess?: number
  lastFailure?: ModelProblem & { at: number }
  /** What is wrong although calls may succeed. */
  warning?: ModelProblem
  /** When it is tried again, if all its keys rest. */
  restsUntil?: number
  /** Keys are counted from 1, in the order of the settings. */
  restingKeys: { number: number; until: number }[]
}

/** An entry of the host's `providers`, which need not be saved. */
export interface ProviderSettings {
  id?: string
  type?: string
  baseURL?: string
  apiKey?: string
  apiKeys?: string[]
  headers?: Record<string, string>
  body?: Record<string, unknown>
  proxy?: string
}

/** An entry of the host's `models`, which need not be saved. */
export interface ModelSettings {
  model: string
  [setting: string]: unknown
}

export interface CheckOptions {
  /** The language of a problem's text. Default: English. */
  locale?: string
}

export type ModelList = { ok: true; models: string[] } | { ok: false; problem: ModelProblem }

export type ModelTest =
  | { ok: true; model: string; text: string; ms: number; usage: Usage }
  | { ok: false; problem: ModelProblem }

/** agentdir-host: what an operator needs to set models up and to keep them running. */
export interface ModelChecks {
  /** A record for each model that the settings name, or that was asked for. */
  health(options?: CheckOptions): ModelHealth[]
  /** Calls `listener` when a record has changed in more than `lastSuccess`. Gives a disposer. */
  watch(listener: () => void): () => void
  /** The models of a saved provider, by its id, or of one that is not saved. */
  list(provider: string | ProviderSettings, options?: CheckOptions): Promise<ModelList>
  /** Has a model say a word, for a few tokens. With `provider`, it is called there. */
  test(
    model: string | ModelSettings,
    options?: CheckOptions & { provider?: ProviderSettings },
  ): Promise<ModelTest>
}
