// The host's API has the like of these, but only `yesimbot/` may import that, and checks the fit.

/** What is wrong with a model. It never holds a key. */
export interface ModelProblem {
  /** Such as `key`, `balance`, `model`, `address` or `bad-url`. More may come. */
  cause: string
  /** The host's setting to mend, if any would help. */
  field?: string
  /** The cause and the cure, in the language that was asked for. */
  text: string
  /** The provider's own words, with its address. For operators only. */
  detail?: string
}

/** How a model has fared since the host was loaded. Times are in milliseconds since 1970. */
export interface ModelHealth {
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

type Outcome<Success> = ({ ok: true } & Success) | { ok: false; problem: ModelProblem }

export type ModelList = Outcome<{ models: string[] }>
export type ModelTest = Outcome<{ model: string; text: string; ms: number }>

/** `ctx.agentdir.models`: how the host's models are doing, and calls to set them up with. */
export interface ModelsApi {
  health(options?: { locale?: string }): ModelHealth[]
  /** The models of a saved provider, by its id, or of one that is not saved. */
  list(provider: string | ProviderSettings, options?: { locale?: string }): Promise<ModelList>
  /** Has a model say a word. Give its name, or an entry of the host's `models`. */
  test(
    model: string | { model: string; [setting: string]: unknown },
    options?: { provider?: ProviderSettings; locale?: string },
  ): Promise<ModelTest>
}
