import { isRecord } from '@agentdir/kit'
import type { ModelConfig } from '../config'
import type { ModelError } from './failure'

/** OpenAI's reasoning models, which refuse `max_tokens`. */
const REFUSES_MAX_TOKENS = /^(?:gpt-[5-9]|o\d)/

type Fields = Record<string, unknown>

/** What is laid over each request that the SDK makes. */
export interface Extras {
  headers: Record<string, string>
  /** Later ones win. */
  bodies: (Fields | undefined)[]
  /** Unset until the operator, the model's name or a refusal says which. */
  outputLimitField?: ModelConfig['outputLimitField']
}

/** As JSON Merge Patch does: objects are merged, and `null` takes a field out. */
export function patched<T extends Fields>(target: T | undefined, patch: T | undefined): T {
  const result: Fields = { ...target }
  for (const [name, value] of Object.entries(patch ?? {})) {
    const before = result[name]
    if (isRecord(value)) result[name] = patched(isRecord(before) ? before : {}, value)
    else if (value !== undefined) result[name] = value ?? undefined
  }
  return result as T
}

export function usualOutputLimitField(modelId: string): Extras['outputLimitField'] {
  return REFUSES_MAX_TOKENS.test(modelId) ? 'max_completion_tokens' : undefined
}

/** Takes up the name that a refusal asks for. Gives whether the request is worth another try. */
export function learnOutputLimitField(extras: Extras, { reason = '' }: ModelError): boolean {
  if (extras.outputLimitField || !reason.includes('max_completion_tokens')) return false
  extras.outputLimitField = 'max_completion_tokens'
  return true
}

function bodyWith({ bodies, outputLimitField }: Extras, json: string): string {
  const isRenamed = outputLimitField === 'max_completion_tokens'
  // Parsing is spared where nothing changes, as a body with images is megabytes long.
  if (!isRenamed && bodies.every((body) => Object.keys(body ?? {}).length === 0)) return json
  const body = JSON.parse(json) as Fields
  const renaming = isRenamed ? { max_tokens: null, max_completion_tokens: body.max_tokens } : {}
  return JSON.stringify([renaming, ...bodies].reduce(patched, body))
}

export function withExtras(send: typeof fetch, extras: Extras): typeof fetch {
  return (url, init = {}) => {
    const headers = { ...Object.fromEntries(new Headers(init.headers)), ...extras.headers }
    const body = typeof init.body === 'string' ? bodyWith(extras, init.body) : init.body
    return send(url, { ...init, headers, body })
  }
}
