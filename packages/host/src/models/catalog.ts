import type { ResolvedChatModel } from '@agentdir/host-api'
import type { Context, Logger } from 'koishi'
import { LRUCache } from 'lru-cache'
import pLimit, { type Limit } from 'p-limit'
import { type Config, DEFAULT_CONCURRENCY, type ProviderConfig } from '../config'
import { toError } from '../errors'
import { NoModelError } from './failure'
import { type ChatModel, type Protocol, PROTOCOLS } from './providers'
import { fetchFor } from './proxy'
import { wired } from './wire'

const MAX_REMEMBERED_IMAGES = 500

/** Stands in while no model is set, so that a plugin can always `getModel` and put it back. */
const NO_MODEL: object = Object.freeze({})

/** The model that a runtime is set to. Throws if there is none. */
export function modelOf({ model }: { model: object }): ChatModel {
  if (model === NO_MODEL) throw new NoModelError('no model is set: see chatModel')
  return model as ChatModel
}

/** How to call one model: what the operator set, and what its refusals have taught. */
export interface Profile {
  protocol?: Protocol
  apiKey?: string
  /** Shared by all models of a provider. */
  queue: Limit
  vision: boolean
  /** False if the model takes no tools. */
  tools: boolean
  temperature?: number
  maxOutputTokens?: number
  /** Lowered when the model turns out to hold less. */
  maxContextTokens: number
  /** By their digests. */
  refusedImages: LRUCache<string, true>
  /** The settings that its provider has said it drops or changes. */
  warnedOf: Set<string>
}

/** Whether any model would get to see an image, or a description of it. */
export function takesImages({ imageInput, visionModel, providers, models }: Config): boolean {
  return imageInput || Boolean(visionModel) || [...providers, ...models].some((it) => it.vision)
}

/** The configured models, each connected when it is first named. */
export class Models {
  /** The model that `chatModel` names, or `NO_MODEL`. */
  readonly default: object
  readonly fallback?: ChatModel
  readonly vision?: ChatModel
  /** What `visionModel` has said of images, by their digests. */
  readonly descriptions = new LRUCache<string, string>({ max: MAX_REMEMBERED_IMAGES })
  private readonly connected = new Map<string, ChatModel>()
  private readonly profiles = new WeakMap<object, Profile>()
  private readonly queues = new Map<ProviderConfig | undefined, Limit>()

  constructor(
    private readonly ctx: Context,
    readonly config: Config,
    readonly logger: Logger,
  ) {
    this.default = this.resolveSetting('chatModel') ?? NO_MODEL
    this.fallback = this.resolveSetting('fallbackModel')
    this.vision = this.resolveSetting('visionModel')
  }

  resolve(reference: string): ResolvedChatModel {
    const { providers, aliases } = this.config
    const name = reference.trim()
    const target = Object.hasOwn(aliases, name) ? aliases[name] : name
    const [, providerId, modelId] = /^([^:]+):(.+)$/.exec(target?.trim() ?? '') ?? []
    if (!providerId || !modelId) {
      const forms = '"provider id:model name", or add it to aliases'
      throw new Error(`unknown model "${reference}": write it as ${forms}`)
    }
    const provider = providers.find(({ id }) => id === providerId)
    if (!provider) {
      const known = providers.map(({ id }) => id).join(', ') || 'none'
      throw new Error(`unknown provider "${providerId}" in "${reference}" (configured: ${known})`)
    }
    const fullId = `${providerId}:${modelId}`
    const model = this.connected.get(fullId) ?? this.connect(provider, modelId, fullId)
    return { fullId, providerId, modelId, model }
  }

  /** A model that a plugin made itself gets the general settings. */
  profileOf(model: object): Profile {
    const profile = this.profiles.get(model) ?? this.createProfile()
    this.profiles.set(model, profile)
    return profile
  }

  private connect(provider: ProviderConfig, modelId: string, fullId: string): ChatModel {
    const protocol = PROTOCOLS[provider.type]
    const baseURL = provider.baseURL?.trim() || protocol.baseURL || ''
    if (!/^https?:\/\//i.test(baseURL) || !URL.canParse(baseURL)) {
      throw new Error(`provider "${provider.id}" needs a baseURL that starts with http(s)://`)
    }
    const apiKey = provider.apiKey?.trim() ?? ''
    const fetch = wired(fetchFor(this.ctx, baseURL, provider.proxy))
    const model = protocol.connect({ name: provider.id, baseURL, apiKey, fetch }, modelId)
    this.connected.set(fullId, model)
    this.profiles.set(model, { ...this.createProfile(provider, fullId), protocol, apiKey })
    return model
  }

  private createProfile(provider?: ProviderConfig, fullId?: string): Profile {
    const { config } = this
    const own = config.models.find(({ model }) => model.trim() === fullId)
    const usual = provider && PROTOCOLS[provider.type].vision
    const queue = this.queues.get(provider) ?? pLimit(provider?.concurrency ?? DEFAULT_CONCURRENCY)
    this.queues.set(provider, queue)
    return {
      queue,
      vision: own?.vision ?? provider?.vision ?? usual ?? config.imageInput,
      tools: own?.tools ?? true,
      temperature: own?.temperature ?? config.temperature,
      maxOutputTokens: own?.maxOutputTokens ?? config.maxOutputTokens,
      maxContextTokens: config.maxContextTokens,
      refusedImages: new LRUCache({ max: MAX_REMEMBERED_IMAGES }),
      warnedOf: new Set(),
    }
  }

  private resolveSetting(
    setting: 'chatModel' | 'fallbackModel' | 'visionModel',
  ): ChatModel | undefined {
    const reference = this.config[setting]
    if (!reference) return undefined
    try {
      return this.resolve(reference).model as ChatModel
    } catch (error) {
      this.logger.warn('%s cannot be used: %s', setting, toError(error).message)
      return undefined
    }
  }
}
