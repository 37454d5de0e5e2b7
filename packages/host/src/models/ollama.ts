import { isLocal } from '@agentdir/kit'

const TIMEOUT_MS = 2000

/** What `/api/ps` answers. */
interface Running {
  models: { name: string; context_length?: number }[]
}

/** By its port, or by a name with a tag on the operator's own network. */
export function isOllama(baseURL: string, modelId: string): boolean {
  return new URL(baseURL).port === '11434' || (isLocal(baseURL) && modelId.includes(':'))
}

/**
 * The context that Ollama has given a model, which it knows only while that is loaded. An old
 * version does not say, and neither does a relay in front of it.
 */
export async function contextSizeAt(
  baseURL: string,
  modelId: string,
  send: typeof fetch,
): Promise<number | undefined> {
  const url = `${baseURL.replace(/\/v1$/, '')}/api/ps`
  try {
    const response = await send(url, { method: 'GET', signal: AbortSignal.timeout(TIMEOUT_MS) })
    const { models } = (await response.json()) as Running
    return models.find(({ name }) => [modelId, `${modelId}:latest`].includes(name))?.context_length
  } catch {
    return undefined
  }
}
