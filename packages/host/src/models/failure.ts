import type { Usage } from '@agentdir/host-api'
import { Secrets } from '@agentdir/kit'
import { APICallError } from '@ai-sdk/provider'
import { toError } from '../errors'

const MAX_CAUSE_LENGTH = 500
/** A shorter key is a placeholder for a local server, and would match ordinary words. */
const MIN_SECRET_LENGTH = 8

export type FailureKind =
  | 'balance'
  | 'key'
  | 'overflow'
  | 'image'
  | 'model'
  /** What answers at `baseURL` is not a model's API. */
  | 'address'
  /** The provider's moderation refuses something in the request. */
  | 'moderated'
  /** The provider's moderation stopped the answer. The request itself may be harmless. */
  | 'censored'
  /** The model takes no tools. */
  | 'no-tools'
  /** The same request may well succeed later. */
  | 'transient'
  /** This request will never succeed, though another may. */
  | 'rejected'
  | 'timeout'
  | 'other'

/** A setting that the operator can change to end a failure. `model` is the model's name. */
export type Field =
  | 'apiKey'
  | 'baseURL'
  | 'model'
  | 'vision'
  | 'maxContextTokens'
  | 'maxOutputTokens'
  | 'modelTimeout'

const FIELDS: Partial<Record<FailureKind, Field>> = {
  balance: 'apiKey',
  key: 'apiKey',
  overflow: 'maxContextTokens',
  image: 'vision',
  model: 'model',
  address: 'baseURL',
  'no-tools': 'model',
  timeout: 'modelTimeout',
}

const ADVICE: Partial<Record<FailureKind, string>> = {
  balance: 'the balance or quota is used up',
  key: 'the API key was refused: check apiKey',
  model: 'the model is unknown there: check its name and baseURL',
  overflow: 'the request is too long for the model: lower maxContextTokens',
}

// Providers and relays agree on no status for these, so their words have to tell.
const NO_BALANCE =
  /insufficient[_ ](?:\w+[_ ])?(?:quota|balance|credit|funds)|credit balance|arrearage|余额不足|欠费|额度(?:不足|已用尽)/i
const BAD_KEY = /api[_ ]key[_ ](?:not valid|invalid|expired)|(?:invalid|incorrect)[_ ]api[_ ]key/i
const TOO_LONG =
  /context[_ ](?:length|window|size)|(?:prompt|input) is too long|too many tokens|input token count|(?:maximum|max) prompt length|token limit|range of input length|超长|上下文.{0,12}超/i
const MODERATED =
  /content exists risk|data_?inspection_?failed|content[_ ](?:filter|policy|management)|considered high risk|敏感/i
const NO_TOOLS = /not support (?:tools|function.call)/i
const NO_IMAGES = /image|vision|multi-?modal|图片|图像/i
const NO_MODEL = /model[_ ]not[_ ](?:found|exist)|model.{0,80}(?:not found|not exist)|模型不存在/i
const TRANSIENT =
  /overloaded|rate[_ ]limit|server[_ ]error|terminated|ECONNRESET|other side closed/i

/**
 * A model call that failed, with the cause in one line for the operator. It goes to logs and to
 * plugins, so it never holds what the provider threw, which may contain the key and the chat.
 */
export class ModelError extends Error {
  override name = 'ModelError'
  kind: FailureKind = 'other'
  /** The setting to mend, if any would help. */
  field?: Field
  /** The cause in the provider's own words, without the model's name or advice. */
  reason?: string
  /** How long the provider asked us to wait. */
  retryAfterMs?: number
  /** The HTTP status, if the provider answered with one. */
  status?: number
  /** What the call cost although it failed. */
  usage?: Usage
}

type Findings = Omit<ModelError, 'name'>

export class NoModelError extends ModelError {
  override name = 'NoModelError'
}

/** An answer that is paid for, but of no use. */
export class EmptyAnswerError extends Error {
  override name = 'EmptyAnswerError'

  constructor(
    finishReason: string,
    readonly usage: Usage,
  ) {
    super(`the answer was empty, with the finish reason "${finishReason}"`)
  }
}

function kindOf(words: string, status = 0): FailureKind {
  if (status === 402 || NO_BALANCE.test(words)) return 'balance'
  if (status === 401 || BAD_KEY.test(words)) return 'key'
  if (status === 408 || status === 429) return 'transient'
  if (MODERATED.test(words)) return 'moderated'
  if (NO_TOOLS.test(words)) return 'no-tools'
  if (status === 413 || TOO_LONG.test(words)) return 'overflow'
  if (NO_MODEL.test(words)) return 'model'
  if (NO_IMAGES.test(words) && status <= 500) return 'image'
  if (status === 404) return 'model'
  if (status === 400 || status === 415 || status === 422) return 'rejected'
  return status >= 500 || (status < 400 && TRANSIENT.test(words)) ? 'transient' : 'other'
}

/** Retry-After is a number of seconds, or a date. */
function retryAfterMs(headers: Record<string, string> = {}): number | undefined {
  const value = headers['retry-after']
  if (!value) return undefined
  const ms = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000
  return Number.isNaN(ms) ? undefined : Math.max(0, ms)
}

function examine(thrown: unknown): Findings {
  const { name, message, cause } = toError(thrown)
  if (name === 'TimeoutError') return { kind: 'timeout', message }
  if (thrown instanceof EmptyAnswerError) return { kind: 'rejected', message, usage: thrown.usage }
  if (!APICallError.isInstance(thrown)) return { kind: kindOf(message), message }

  const { statusCode, url, responseBody = '', responseHeaders } = thrown
  if (!statusCode) return { kind: 'transient', message: `no answer from ${url}: ${message}` }
  const detail = cause instanceof Error ? `${message} (${cause.message})` : message
  return {
    kind: kindOf(`${detail} ${responseBody}`, statusCode),
    message: `HTTP ${statusCode} from ${url}: ${detail || responseBody}`,
    status: statusCode,
    retryAfterMs: retryAfterMs(responseHeaders),
  }
}

/** Names the cause of whatever a call threw. Some providers repeat the key, which is taken out. */
export function diagnose(cause: unknown, modelId: string, apiKey = ''): ModelError {
  const { message, ...facts } = examine(cause)
  const safe = new Secrets([apiKey], MIN_SECRET_LENGTH).redact(message, '***')
  const reason = safe.replace(/\s+/g, ' ').slice(0, MAX_CAUSE_LENGTH)
  const advice = ADVICE[facts.kind]
  const line = `model "${modelId}" failed: ${reason}${advice ? ` (${advice})` : ''}`
  return Object.assign(new ModelError(line), { field: FIELDS[facts.kind], reason, ...facts })
}
