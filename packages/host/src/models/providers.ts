import { createRequire } from 'node:module'
import type * as Anthropic from '@ai-sdk/anthropic'
import type * as DeepSeek from '@ai-sdk/deepseek'
import type * as Google from '@ai-sdk/google'
import type * as OpenAI from '@ai-sdk/openai'
import type * as Compatible from '@ai-sdk/openai-compatible'
import type { EmbeddingModelV3, LanguageModelV3, LanguageModelV3Prompt } from '@ai-sdk/provider'
import type { ModelMessage } from '@ai-sdk/provider-utils'
import type { ProviderConfig } from '../config'
import { adaptToAnthropic, type Shared } from './anthropic'
import { drawCompatible, type Drawn, drawWithSdk } from './image-requests'
import { padThoughts } from './reasoning'

export type ChatModel = LanguageModelV3

interface SdkSettings {
  name: string
  baseURL: string
  /** Never undefined, or the SDK would take a key from the environment. */
  apiKey: string
  fetch: typeof fetch
}

/** What sets one kind of provider apart. */
export interface Protocol {
  baseURL?: string
  /** Whether a model takes no images, unless the operator says that it does. */
  isBlind?(modelId: string): boolean
  providerOptions?: ModelMessage['providerOptions']
  /** False where a tool's optional inputs would otherwise be made required. */
  strictTools?: boolean
  adapt?(prompt: LanguageModelV3Prompt, modelId: string, shared?: Shared): LanguageModelV3Prompt
  /** Where it lists its models, and how a key is shown there. */
  listing(apiKey: string): { path: string; headers: Record<string, string> }
  connect(settings: SdkSettings, modelId: string): ChatModel
  /** Absent if it has no embedding models. */
  connectEmbedding?(settings: SdkSettings, modelId: string): EmbeddingModelV3
  /** Absent if it has no image models. */
  draw?(settings: SdkSettings, modelId: string, prompt: string, signal: AbortSignal): Promise<Drawn>
}

/** Each package costs megabytes, and `import()` would load a second copy of what they share. */
const load = createRequire(__filename)

const compatible = (settings: SdkSettings) =>
  (load('@ai-sdk/openai-compatible') as typeof Compatible).createOpenAICompatible({
    ...settings,
    includeUsage: true,
  })

const openai = ({ baseURL, apiKey, fetch }: SdkSettings) =>
  (load('@ai-sdk/openai') as typeof OpenAI).createOpenAI({ baseURL, apiKey, fetch })

const anthropic = ({ baseURL, apiKey, fetch }: SdkSettings) =>
  (load('@ai-sdk/anthropic') as typeof Anthropic).createAnthropic({ baseURL, apiKey, fetch })

const deepseek = ({ baseURL, apiKey, fetch }: SdkSettings) =>
  (load('@ai-sdk/deepseek') as typeof DeepSeek).createDeepSeek({ baseURL, apiKey, fetch })

const google = ({ baseURL, apiKey, fetch }: SdkSettings) =>
  (load('@ai-sdk/google') as typeof Google).createGoogleGenerativeAI({ baseURL, apiKey, fetch })

const listWithBearer: Protocol['listing'] = (apiKey) => ({
  path: '/models',
  headers: { ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
})

export const PROTOCOLS: Record<ProviderConfig['type'], Protocol> = {
  'openai-compatible': {
    adapt: padThoughts,
    listing: listWithBearer,
    connect: (settings, id) => compatible(settings).chatModel(id),
    connectEmbedding: (settings, id) => compatible(settings).embeddingModel(id),
    draw: drawCompatible,
  },
  openai: {
    baseURL: 'https://api.openai.com/v1',
    // With nothing stored there, reasoning travels in the history, encrypted.
    providerOptions: { openai: { store: false } },
    strictTools: false,
    listing: listWithBearer,
    connect: (settings, id) => openai(settings).responses(id),
    connectEmbedding: (settings, id) => openai(settings).embeddingModel(id),
    draw: (settings, id, prompt, signal) => drawWithSdk(openai(settings).image(id), prompt, signal),
  },
  anthropic: {
    baseURL: 'https://api.anthropic.com/v1',
    adapt: (prompt, _, shared) => adaptToAnthropic(prompt, shared),
    listing: (apiKey) => ({
      path: '/models?limit=1000',
      headers: { 'x-api-key': apiKey, 'anthropic-version': '2023-06-01' },
    }),
    connect: (settings, id) => anthropic(settings)(id),
  },
  deepseek: {
    baseURL: 'https://api.deepseek.com',
    adapt: padThoughts,
    isBlind: (modelId) => !/flash|vision/.test(modelId),
    listing: listWithBearer,
    connect: (settings, id) => deepseek(settings)(id),
  },
  google: {
    baseURL: 'https://generativelanguage.googleapis.com/v1beta',
    listing: (apiKey) => ({ path: '/models?pageSize=1000', headers: { 'x-goog-api-key': apiKey } }),
    connect: (settings, id) => google(settings)(id),
    connectEmbedding: (settings, id) => google(settings).embeddingModel(id),
    draw: (settings, id, prompt, signal) => drawWithSdk(google(settings).image(id), prompt, signal),
  },
}
