import type { Price } from '@agentdir/host-api'
import { Schema } from 'koishi'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'

const PROVIDER_TYPES = ['openai-compatible', 'openai', 'anthropic', 'deepseek', 'google'] as const
const THINKING = ['off', 'on', 'low', 'medium', 'high'] as const
const OUTPUT_LIMIT_FIELDS = ['max_tokens', 'max_completion_tokens'] as const

export const DEFAULT_CONCURRENCY = 16

export type Thinking = (typeof THINKING)[number]

/** What goes into every request, for whatever has no setting of its own. */
interface Additions {
  headers?: Record<string, string>
  /** Merged into the request's JSON. `null` takes a field out. */
  body?: Record<string, unknown>
}

/** A service that runs models. */
export interface ProviderConfig extends Additions {
  id: string
  type: (typeof PROVIDER_TYPES)[number]
  /** Only `openai-compatible` has no default. */
  baseURL?: string
  apiKey?: string
  /** Further keys, used in turn with `apiKey`. */
  apiKeys?: string[]
  vision?: boolean
  concurrency?: number
  proxy?: 'auto' | 'always' | 'never'
}

interface Sampling {
  temperature?: number
  maxOutputTokens?: number
}

/** Where one model differs from the general settings. */
export interface ModelConfig extends Sampling, Additions {
  /** `providerId:modelId` */
  model: string
  vision?: boolean
  tools?: boolean
  /** The tokens that the model holds, its answer included. */
  contextSize?: number
  thinking?: Thinking
  outputLimitField?: (typeof OUTPUT_LIMIT_FIELDS)[number]
  price?: Partial<Price>
}

/** The settings for what comes from chat platforms and goes to them. */
export interface ChatConfig {
  contextMessages: number
  maxAttachments: number
  /** In MiB. */
  maxDownloadSize: number
  /** In seconds. */
  downloadTimeout: number
  /** In MiB. */
  diskQuota: number
  privateHosts: string[]
  mentionEveryone: boolean
  imageSources: string[]
  typing: boolean
  /** In seconds. */
  pause: number
  maxLength: { onebot: number; qq: number; discord: number }
  qq: { replies: number; groupMinutes: number; directMinutes: number }
}

/** The plugin's settings, with their defaults filled in. */
export interface Config extends Sampling {
  providers: ProviderConfig[]
  /** `providerId:modelId` or an alias, as are the next six. */
  chatModel?: string
  fallbackModel?: string
  /** Tried in this order, after `fallbackModel`. */
  fallbackModels?: string[]
  visionModel?: string
  transcriptionModel?: string
  embeddingModel?: string
  imageModel?: string
  aliases: Record<string, string>
  models: ModelConfig[]
  imageInput: boolean
  maxContextTokens: number
  maxSteps: number
  /** In seconds. */
  modelTimeout: number
  maxRetries: number
  /** 0 keeps everything. */
  retentionDays: number
  chat: ChatConfig
}

const additions = {
  headers: Schema.dict(Schema.string().role('secret')).role('table'),
  body: Schema.dict(Schema.any()),
}

const Provider = Schema.object({
  id: Schema.string()
    .pattern(/^[^:]+$/)
    .required(),
  type: Schema.union(PROVIDER_TYPES).default('openai-compatible'),
  baseURL: Schema.string().role('link'),
  apiKey: Schema.string().role('secret'),
  apiKeys: Schema.array(Schema.string().role('secret')),
  vision: Schema.boolean(),
  concurrency: Schema.natural().min(1).default(DEFAULT_CONCURRENCY),
  proxy: Schema.union(['auto', 'always', 'never'] as const).default('auto'),
  ...additions,
})

const sampling = {
  temperature: Schema.number().min(0).max(2),
  maxOutputTokens: Schema.natural().min(1),
}

const Model = Schema.object({
  model: Schema.string().required(),
  vision: Schema.boolean(),
  tools: Schema.boolean(),
  contextSize: Schema.natural().min(1),
  thinking: Schema.union(THINKING),
  ...sampling,
  outputLimitField: Schema.union(OUTPUT_LIMIT_FIELDS),
  ...additions,
  price: Schema.object({
    currency: Schema.string().pattern(/^[A-Z]{3}$/),
    input: Schema.number().min(0),
    cached: Schema.number().min(0),
    cacheWrite: Schema.number().min(0),
    output: Schema.number().min(0),
    picture: Schema.number().min(0),
  }),
})

/** Leaves room for a code fence to be closed and opened again. */
const MIN_LENGTH = 100

const ChatConfig: Schema<Partial<ChatConfig>, ChatConfig> = Schema.object({
  contextMessages: Schema.natural().default(20),
  maxAttachments: Schema.natural().default(4),
  maxDownloadSize: Schema.number().min(0).max(5).default(5),
  downloadTimeout: Schema.number().min(0.1).max(600).default(10),
  diskQuota: Schema.number().min(5).default(500),
  privateHosts: Schema.array(String).role('table'),
  mentionEveryone: Schema.boolean().default(false),
  imageSources: Schema.array(Schema.string().pattern(/^(?:https?|file):\/\/.+/)).role('table'),
  typing: Schema.boolean().default(true),
  pause: Schema.number().min(0).max(10).default(0),
  maxLength: Schema.object({
    onebot: Schema.natural().min(MIN_LENGTH).default(1500),
    qq: Schema.natural().min(MIN_LENGTH).default(2000),
    discord: Schema.natural().min(MIN_LENGTH).max(2000).default(2000),
  }),
  qq: Schema.object({
    replies: Schema.natural().min(1).default(5),
    groupMinutes: Schema.number().min(0).default(5),
    directMinutes: Schema.number().min(0).default(60),
  }),
})

/** The settings as the console shows them. All are optional. */
export const Config: Schema<Partial<Config>, Config> = Schema.object({
  providers: Schema.array(Provider),
  chatModel: Schema.string(),
  fallbackModel: Schema.string(),
  fallbackModels: Schema.array(Schema.string()).role('table'),
  visionModel: Schema.string(),
  transcriptionModel: Schema.string(),
  embeddingModel: Schema.string(),
  imageModel: Schema.string(),
  aliases: Schema.dict(Schema.string().required()).role('table'),
  models: Schema.array(Model),
  ...sampling,
  imageInput: Schema.boolean().default(true),
  maxContextTokens: Schema.natural().min(1).default(16_000),
  maxSteps: Schema.natural().min(1).default(64),
  modelTimeout: Schema.number().min(0.1).max(86_400).default(180),
  maxRetries: Schema.natural().max(10).default(2),
  retentionDays: Schema.natural().default(90),
  chat: ChatConfig,
}).i18n({ 'en-US': enUS._config, 'zh-CN': zhCN._config })
