import { readApiKey, readBaseURL, unwrapped } from '@agentdir/kit'
import type { Config, ProviderConfig } from '../config'
import { SettingError } from './problems'
import { PROTOCOLS } from './providers'

/** A model at one of the configured providers. */
export interface ModelName {
  provider: ProviderConfig
  modelId: string
  fullId: string
}

/** Where a provider is, and what lets us in. */
export interface Access {
  baseURL: string
  /** At least one, which is empty for a server that needs none. */
  keys: [string, ...string[]]
  headers: Record<string, string>
  /** All that must stay out of logs and messages. */
  secrets: string[]
}

function nameAt(provider: ProviderConfig, modelId: string): ModelName {
  return { provider, modelId, fullId: `${provider.id}:${modelId}` }
}

/** Takes only `providerId:modelId`, since callers learn from a refusal that a model is not here. */
export function exactName(providers: ProviderConfig[], name: string, field: string): ModelName {
  const [, id, modelId] = /^([^:]+):(.+)$/.exec(name.trim()) ?? []
  const known = providers.map((provider) => provider.id).join(', ') || '-'
  if (!id || !modelId) throw new SettingError('bad-name', field, { name, known })
  const provider = providers.find((it) => it.id === id)
  if (!provider) throw new SettingError('no-provider', field, { id, name, known })
  return nameAt(provider, modelId)
}

/** Relays have names with Chinese in them, whose full-width brackets must stay. */
function narrowed(text: string): string {
  const plain = text.normalize('NFKC')
  return /^[ -~]*$/.test(plain) ? plain : text
}

/** A model as an operator typed it into the setting `field`. */
export function typedName({ providers, aliases }: Config, typed: string, field: string): ModelName {
  const written = unwrapped(typed)
  const name = unwrapped((Object.hasOwn(aliases, written) && aliases[written]) || written)
  if (providers.length === 0) throw new SettingError('no-providers', 'providers')
  for (const provider of providers) {
    for (const text of [name, narrowed(name)].filter((it) => it.startsWith(provider.id))) {
      const match = /^\s*(?:[:：/](.*))?$/.exec(text.slice(provider.id.length))
      const modelId = narrowed(unwrapped(match?.[1] ?? ''))
      if (modelId) return nameAt(provider, modelId)
      if (match) throw new SettingError('bad-name', field, { name, known: provider.id })
    }
  }
  const [only, ...others] = providers
  if (only && name && others.length === 0) return nameAt(only, narrowed(name))
  return exactName(providers, name, field)
}

function baseURLOf({ id, type, baseURL = '' }: ProviderConfig): string {
  const usual = PROTOCOLS[type].baseURL
  const address = baseURL.trim() ? readBaseURL(baseURL) : usual
  if (!address) throw new SettingError('bad-url', 'baseURL', { id })
  return usual?.startsWith(`${address}/`) ? usual : address
}

function keysOf({ id, apiKey, apiKeys = [] }: ProviderConfig): Access['keys'] {
  const keys = [apiKey, ...apiKeys].map((typed, index) => {
    const key = readApiKey(typed ?? '')
    if (key !== undefined) return key
    throw new SettingError('bad-key', index === 0 ? 'apiKey' : 'apiKeys', { id })
  })
  const [first = '', ...more] = new Set(keys.filter(Boolean))
  return [first, ...more]
}

function headersOf({ id, headers }: ProviderConfig, own: Access['headers']): Access['headers'] {
  try {
    const all = new Headers(headers)
    for (const [name, value] of Object.entries(own)) all.set(name, value)
    return Object.fromEntries(all)
  } catch {
    // What was thrown quotes the value, which may be a secret.
    throw new SettingError('bad-headers', 'headers', { id })
  }
}

/** Throws a `SettingError` for a provider that cannot be called as it is set. */
export function accessTo(provider: ProviderConfig, ownHeaders: Access['headers'] = {}): Access {
  const baseURL = baseURLOf(provider)
  const keys = keysOf(provider)
  const headers = headersOf(provider, ownHeaders)
  return { baseURL, keys, headers, secrets: [...keys, ...Object.values(headers)] }
}
