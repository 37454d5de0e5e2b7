import type { ModelHealth, Price, ResolvedChatModel } from '@agentdir/host-api'
import type { Context, Logger } from 'koishi'
import { LRUCache } from 'lru-cache'
import pLimit, { type Limit } from 'p-limit'
import { type Config, DEFAULT_CONCURRENCY, type ModelConfig, type ProviderConfig } from '../config'
import { connect, type Connection } from './connection'
import { NoModelError } from './failure'
import { Health } from './health'
import { ImageRecord } from './image-plan'
import { priceIn } from './prices'
import { localize, type Problem, retirementOf, SettingError } from './problems'
import { type ChatModel, type Protocol, PROTOCOLS } from './providers'
import { exactName, type ModelName, typedName } from './settings'

const MAX_REMEMBERED_IMAGES = 500
const MAX_FLAGGED_INSTRUCTIONS = 100
/** The room for an answer, unless `maxOutputTokens` says: a share of the context, up to a limit. */
const ANSWER_SHARE = 0.25
const MAX_ANSWER_ROOM = 8192
/** A request is planned for this share of its room, since its size is only an estimate. */
const PLANNED_SHARE = 0.9

/** Stands in while no model is set, so that a plugin can always `getModel` and put it back. */
const NO_MODEL: object = Object.freeze({})

/** The model that a runtime is set to. Throws if there is none. */
export function modelOf({ model }: { model: object }): ChatModel {
  if (model === NO_MODEL) throw new NoModelError('no model is set: see chatModel')
  if (model instanceof SettingError) throw model
  return model as ChatModel
}

/** How to call one model: what the operator set, and what its refusals have taught. */
export interface Profile {
  /** Absent, as is the next, for a model that a plugin made itself. */
  connection?: Connection
  protocol?: Protocol
  /** Its entry in the setting `models`. */
  own?: ModelConfig
  health: Health
  /** Shared by all models of a provider. */
  queue: Limit
  vision: boolean
  /** False if the model takes no tools. */
  tools: boolean
  price?: Price
  temperature?: number
  maxOutputTokens?: number
  /** Lowered when the model turns out to hold less. */
  maxContextTokens: number
  /** What its `contextSize` leaves beside the answer. Nothing longer is sent. */
  maxInputTokens?: number
  /** The most tokens that its server has said it read of one request. */
  mostRead: number
  images: ImageRecord
  /** Where in instructions its content filter objects, by their digests. */
  flaggedInstructions: LRUCache<string, string>
  /** The settings that its provider has said it drops or changes. */
  warnedOf: Set<string>
}

/** Whether any model would get to see an image, or a description of it. */
export function takesImages({ imageInput, visionModel, providers, models }: Config): boolean {
  return imageInput || Boolean(visionModel) || [...providers, ...models].some((it) => it.vision)
}

/** Shares a model's context between the request and the answer. */
export function limitsOf(
  config: Config,
  own: Pick<ModelConfig, 'contextSize' | 'maxOutputTokens'> | undefined,
): Pick<Profile, 'maxContextTokens' | 'maxInputTokens' | 'maxOutputTokens'> {
  const { maxContextTokens } = config
  const wanted = own?.maxOutputTokens ?? config.maxOutputTokens
  const size = own?.contextSize
  if (!size) return { maxContextTokens, maxOutputTokens: wanted }
  const usual = Math.min(size * ANSWER_SHARE, MAX_ANSWER_ROOM)
  const answer = Math.ceil(Math.min(wanted ?? usual, size / 2))
  const maxInputTokens = size - answer
  return {
    maxInputTokens,
    maxOutputTokens: wanted && answer,
    maxContextTokens: Math.min(maxContextTokens, Math.floor(maxInputTokens * PLANNED_SHARE)),
  }
}

const isUsable = (model?: ChatModel | SettingError): model is ChatModel =>
  model !== undefined && !(model instanceof SettingError)

/** The configured models, each connected when it is first named. */
export class Models {
  /** The model that `chatModel` names, the error that says why not, or `NO_MODEL`. */
  readonly default: object
  readonly fallbacks: ChatModel[]
  readonly vision?: ChatModel
  /** Only its name and its profile are used. */
  readonly transcription?: ChatModel
  private readonly embedding?: ChatModel
  /** What `visionModel` has said of images, by their digests. */
  readonly descriptions = new LRUCache<string, string>({ max: MAX_REMEMBERED_IMAGES })
  private readonly settings = new Map<string, ModelConfig>()
  private readonly records = new Map<string, Health>()
  private readonly watchers = new Set<() => void>()
  private readonly connected = new Map<string, ChatModel>()
  private readonly profiles = new WeakMap<object, Profile>()
  private readonly queues = new Map<ProviderConfig | undefined, Limit>()

  constructor(
    readonly ctx: Context,
    readonly config: Config,
    readonly logger: Logger,
  ) {
    // Of two entries for one model, the first counts.
    for (const own of config.models.toReversed()) {
      const name = this.read('models', own.model, () => typedName(config, own.model, 'models'))
      if (!(name instanceof SettingError)) this.settings.set(name.fullId, own)
    }
    this.default = this.modelIn('chatModel', config.chatModel) ?? NO_MODEL
    const usable = (field: string, ...typed: (string | undefined)[]): ChatModel[] =>
      typed.map((name) => this.modelIn(field, name)).filter(isUsable)
    this.fallbacks = [
      ...usable('fallbackModel', config.fallbackModel),
      ...usable('fallbackModels', ...(config.fallbackModels ?? [])),
    ]
    this.vision = usable('visionModel', config.visionModel)[0]
    this.transcription = usable('transcriptionModel', config.transcriptionModel)[0]
    this.embedding = usable('embeddingModel', config.embeddingModel)[0]
    // Named here so that the log and the health record have a mistake in it from the start.
    this.modelIn('imageModel', config.imageModel)
  }

  /** Throws for a model that is not here, or whose provider's settings cannot be used. */
  resolve(reference: string): ResolvedChatModel {
    const { config } = this
    const written = reference.trim()
    // What the operator wrote here means a model of ours. An agent's folder may name any.
    const isOurs = Object.hasOwn(config.aliases, written) || written === config.chatModel?.trim()
    const name = isOurs
      ? typedName(config, written, 'model')
      : exactName(config.providers, written, 'model')
    const { fullId, provider, modelId } = name
    const model = this.modelNamed(name)
    return {
      fullId,
      providerId: provider.id,
      modelId,
      model,
      takesTools: this.profileOf(model).tools,
    }
  }

  /** The same for a name as an operator types it into the setting `field`. */
  resolveTyped(typed: string, field: string): { fullId: string; model: ChatModel } {
    const name = typedName(this.config, typed, field)
    return { fullId: name.fullId, model: this.modelNamed(name) }
  }

  /** A model that a plugin made itself gets the general settings. */
  profileOf(model: object): Profile {
    const profile = this.profiles.get(model) ?? this.createProfile()
    this.profiles.set(model, profile)
    return profile
  }

  /** Of `model`, and then of each other one that a turn on it may call. */
  pricesFor(model = this.default): (Price | undefined)[] {
    const others = [...this.fallbacks, this.vision, this.transcription, this.embedding]
    return [model, ...others.filter(isUsable)].map((it) => this.profileOf(it).price)
  }

  health(locale?: string): ModelHealth[] {
    return [...this.records.values()].map((health) => health.report(locale))
  }

  watch(listener: () => void): () => void {
    this.watchers.add(listener)
    return () => void this.watchers.delete(listener)
  }

  /** Tells once of what is wrong with a model although it may answer. */
  warn({ health }: Profile, problem: Problem): void {
    if (!health.warn(problem)) return
    this.logger.warn('model "%s": %s', health.report().model, localize(problem).text)
  }

  private modelNamed(name: ModelName): ChatModel {
    const known = this.connected.get(name.fullId)
    if (known) return known
    const own = this.settings.get(name.fullId)
    const connection = connect(this.ctx, name, own)
    const model = connection.withKey(connection.keys[0])
    const health = this.addRecord(name, connection.keys)
    const { protocol } = connection
    const profile = { ...this.createProfile(name, own), connection, protocol, health }
    this.connected.set(name.fullId, model)
    this.profiles.set(model, profile)
    if (connection.isRetired) this.warn(profile, retirementOf(name.modelId))
    return model
  }

  private addRecord(name: Health['name'], keys?: string[]): Health {
    const health = new Health(name, keys, () => this.tellWatchers())
    this.records.set(name.fullId, health)
    return health
  }

  private tellWatchers(): void {
    for (const listener of this.watchers) {
      try {
        listener()
      } catch (error) {
        this.logger.warn("a listener to the models' health failed:", error)
      }
    }
  }

  private createProfile(name?: ModelName, own?: ModelConfig): Profile {
    const { config } = this
    const provider = name?.provider
    const isBlind = name && PROTOCOLS[name.provider.type].isBlind?.(name.modelId)
    const queue = this.queues.get(provider) ?? pLimit(provider?.concurrency ?? DEFAULT_CONCURRENCY)
    this.queues.set(provider, queue)
    return {
      own,
      queue,
      health: new Health({ fullId: 'of a plugin' }),
      vision: own?.vision ?? provider?.vision ?? (config.imageInput && !isBlind),
      tools: own?.tools ?? true,
      price: priceIn(own, this.logger),
      temperature: own?.temperature ?? config.temperature,
      ...limitsOf(config, own),
      mostRead: 0,
      images: new ImageRecord(),
      flaggedInstructions: new LRUCache({ max: MAX_FLAGGED_INSTRUCTIONS }),
      warnedOf: new Set(),
    }
  }

  /** Logs and records what is wrong with a setting, and gives that in place of its value. */
  private read<T>(field: string, typed: string, read: () => T): T | SettingError {
    try {
      return read()
    } catch (error) {
      if (!(error instanceof SettingError)) throw error
      this.logger.warn('%s cannot be used: %s', field, error.message)
      const health = this.records.get(typed) ?? this.addRecord({ fullId: typed })
      health.namedIn ??= field
      health.misconfigured(error, field === 'chatModel')
      return error
    }
  }

  private modelIn(field: string, typed?: string): ChatModel | SettingError | undefined {
    if (!typed?.trim()) return undefined
    const model = this.read(field, typed, () => this.resolveTyped(typed, field).model)
    if (isUsable(model)) this.profileOf(model).health.namedIn ??= field
    return model
  }
}
