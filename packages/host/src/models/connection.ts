import { isLocal } from '@agentdir/kit'
import type { EmbeddingModelV3 } from '@ai-sdk/provider'
import type { Context } from 'koishi'
import type { ModelConfig } from '../config'
import { type Extras, patched, usualOutputLimitField, withExtras } from './extras'
import type { Drawn } from './image-requests'
import { contextSizeAt, isOllama } from './ollama'
import { RETIRED_MODELS } from './problems'
import { type ChatModel, type Protocol, PROTOCOLS } from './providers'
import { fetchFor } from './proxy'
import { type Access, accessTo, type ModelName } from './settings'
import { translateThinking } from './thinking'
import { wired } from './wire'

/** The way to one configured model. */
export interface Connection extends Pick<Access, 'baseURL' | 'keys' | 'secrets'> {
  /** With the provider's proxy and headers. */
  fetch: typeof fetch
  /** With the options for this model. */
  protocol: Protocol
  extras: Extras
  /** Public services refuse what is too long. Ollama and other local servers drop it. */
  mayCutSilently: boolean
  /** What the server says that the model holds. It is asked once, and only after an answer. */
  contextSize?(): Promise<number | undefined>
  /** Other services may go on using a name that its maker has retired. */
  isRetired: boolean
  withKey(apiKey: string): ChatModel
  /** The same name as an embedding model, if the provider's type has those. */
  embeddingWithKey?(apiKey: string): EmbeddingModelV3
  /** The same for an image model. */
  requestImage?(apiKey: string, prompt: string, signal: AbortSignal): Promise<Drawn>
}

/** Throws a `SettingError` if the provider's settings cannot be used. */
export function connect(
  ctx: Context,
  { provider, modelId }: ModelName,
  own: ModelConfig | undefined,
): Connection {
  const { id: name, type } = provider
  const { baseURL, keys, headers, secrets } = accessTo(provider, own?.headers)
  const thinking = translateThinking(own?.thinking, { type, baseURL, modelId })
  const isCompatible = type === 'openai-compatible'
  const extras: Extras = {
    headers,
    bodies: [thinking.body, provider.body, own?.body],
    outputLimitField: isCompatible
      ? (own?.outputLimitField ?? usualOutputLimitField(modelId))
      : 'max_tokens',
  }
  const send = fetchFor(ctx, baseURL, provider.proxy)
  const fetch = wired(withExtras(send, extras))
  // The provider's `body` is written for chat, and Google refuses a field that it does not know.
  const besideChat = { name, baseURL, fetch: withExtras(send, { headers, bodies: [own?.body] }) }
  const protocol = PROTOCOLS[type]
  const { connectEmbedding, draw } = protocol
  const models = new Map(
    keys.map((apiKey) => [apiKey, protocol.connect({ name, baseURL, apiKey, fetch }, modelId)]),
  )
  const isAtDeepSeek = type === 'deepseek' || new URL(baseURL).host === 'api.deepseek.com'
  const isAtOllama = isCompatible && isOllama(baseURL, modelId)
  let size: Promise<number | undefined> | undefined
  return {
    baseURL,
    fetch,
    keys,
    secrets,
    extras,
    protocol: { ...protocol, providerOptions: patched(protocol.providerOptions, thinking.options) },
    mayCutSilently: isAtOllama || (isCompatible && isLocal(baseURL)),
    contextSize: isAtOllama ? () => (size ??= contextSizeAt(baseURL, modelId, fetch)) : undefined,
    isRetired: isAtDeepSeek && RETIRED_MODELS.includes(modelId),
    withKey: (apiKey) => models.get(apiKey) as ChatModel,
    embeddingWithKey:
      connectEmbedding && ((apiKey) => connectEmbedding({ ...besideChat, apiKey }, modelId)),
    requestImage: draw && ((apiKey, ...rest) => draw({ ...besideChat, apiKey }, modelId, ...rest)),
  }
}
