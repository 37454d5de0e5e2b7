import { readApiKey, readBaseURL } from '@agentdir/kit'
import type { Config, ProviderConfig } from 'koishi-plugin-agentdir-host'
import { text } from './messages'

const PROVIDER_ID = 'env'
const REQUIRED = ['OPENAI_BASE_URL', 'OPENAI_MODEL']

/** As much of the host's configuration as chooses a model. */
type ModelConfig = Partial<Pick<Config, 'providers' | 'chatModel'>>

const variable = (name: string): string => process.env[name]?.trim() ?? ''

/** Why the environment's model cannot be used, if the user has begun to set one. */
export function environmentProblem(): string | undefined {
  if (![...REQUIRED, 'OPENAI_API_KEY'].some(variable)) return undefined
  // No default address: a key meant for one service must not be sent to another.
  const missing = REQUIRED.filter((name) => !variable(name))
  if (missing.length > 0) return text('model.incomplete', { missing: missing.join(', ') })
  if (!readBaseURL(variable('OPENAI_BASE_URL'))) return text('model.bad-url')
  return readApiKey(variable('OPENAI_API_KEY')) === undefined ? text('model.bad-key') : undefined
}

/** The host's configuration, with the environment's model filling in what it leaves open. */
export function withEnvironmentModel(config: ModelConfig): ModelConfig {
  const providers = config.providers ?? []
  if (!variable('OPENAI_MODEL') || environmentProblem()) return config
  if (providers.some(({ id }) => id === PROVIDER_ID)) return config

  const provider: ProviderConfig = {
    id: PROVIDER_ID,
    type: 'openai-compatible',
    baseURL: variable('OPENAI_BASE_URL'),
    apiKey: variable('OPENAI_API_KEY'),
  }
  return {
    ...config,
    providers: [...providers, provider],
    chatModel: config.chatModel || `${PROVIDER_ID}:${variable('OPENAI_MODEL')}`,
  }
}
