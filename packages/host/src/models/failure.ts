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
  /** The provider's moderation refuses the instructions, which no request can do without. */
  | 'instructions'
  /** The model wrote protocol text in place of an answer, also when it was asked again. */
  | 'markup'
  /** The model takes no tools. */
  | 'no-tools'
  /** The same request may well succeed later. */
  | 'transient'
  /** This request will never succeed, though another may. */
  | 'rejected'
  | 'timeout'
  | 'other'

/** Failures that lie in what was asked, so that asking it again is of no use. */
export const REFUSALS: FailureKind[] = [
  'rejected',
  'moderated',
  'censored',
  'instructions',
  'markup',
]

/** A setting that the operator can change to end a failure. `model` is the model's name. */
export type Field =
  | 'apiKey'
  | 'baseURL'
  | 'model'
  | 'vision'
  | 'contextSize'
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
  markup: 'model',
  timeout: 'modelTimeout',
}

const ADVICE: Partial<Record<FailureKind, string>> = {
  balance: 'the balance or quota is used up',
  key: 'the API key was refused: check apiKey',
  model: 'the model is unknown there: check its name and baseURL',
  address: 'no model answers there: check baseURL, which often ends in /v1',
  overflow: 'the request is too long for the model: lower maxContextTokens',
  moderated: "the provider's moderation refused the request",
  censored: "the provider's moderation stopped the answer",
  'no-tools': 'the model takes no tools',
}

// Providers and relays agree on no status for these, so their words have to tell.
/** DashScope words its limit per minute as OpenAI words an empty account. */
const PER_MINUTE = /error-code#token-limit|allocated quota exceeded|throttling\./i
const FREE_QUOTA_SPENT = /free allocated quota|FreeTierOnly/i
const NO_BALANCE =
  /insufficient[_ ](?:\w+[_ ])?(?:quota|balance|credit|funds)|exceeded_current_quota|credit balance|arrearage|余额不足|欠费|额度(?:不足|已用尽)/i
const BAD_KEY =
  /api[_ ]key[_ ](?:not valid|invalid|expired)|(?:invalid|incorrect|pass a valid)[_ ]api[_ ]key|无效的令牌|令牌已过期/i
const CENSORED = /output data may contain|output[_ ]?(?:text|new)[_ ]?sensitive/i
const MODERATED =
  /content exists risk|data_?inspection_?failed|inappropriate content|content[_ ]?(?:filter|policy|management)|considered high risk|sensitive[_ ]?(?:words|content)|new_sensitive|prohibited_content|(?:was|were) flagged|敏感/i
const NO_TOOLS =
  /(?:not support|n't support|that support) (?:tool|function.call)(?:s|ing| use| call\w*)?\b(?![_ ]choice)|(?:tools?|tool (?:use|calling)|function.call\w*)\W{1,3}(?:is |are )?not (?:supported|enabled)|enable-auto-tool-choice|tools param requires|不支持.{0,6}(?:工具|函数)调用/i
const TOO_LONG =
  /context[_ ](?:length|window|size)|(?:prompt|input) is too long|prompt exceeds max|too many tokens|input token count|(?:maximum|max) prompt length|token limit|range of input length|超长|上下文.{0,12}超/i
const NO_IMAGES = /image|vision|multi-?modal|图片|图像/i
const NO_MODEL =
  /model[_ ]not[_ ](?:found|exist)|model.{0,80}(?:not found|not exist)|supported API model names|no endpoints found for|模型不存在/i
const NO_PATH = /unexpected endpoint|invalid url|404 (?:page )?not[_ ]found/i
const TRANSIENT =
  /overloaded|rate[_ ]limit|server[_ ]error|upstream|try again|terminated|ECONNRESET|other side closed|稍后/i
/** The failures that outlast a request. */
const LASTING = [FREE_QUOTA_SPENT, NO_BALANCE, BAD_KEY, NO_TOOLS, NO_MODEL, NO_PATH]
/** The statuses with which a service finds fault with a request. */
const BAD_REQUEST = [400, 415, 422]
/** An error that comes with HTTP 200 often holds the status that it should have had. */
const INNER_STATUS = /"(?:code|status|status_code)":\s*"?([45]\d\d)\b/
const WEB_PAGE = /^\s*<(?:!doctype|html|head|body)/i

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
}

type Findings = Omit<ModelError, 'name'>

export class NoModelError extends ModelError {
  override name = 'NoModelError'
}

/** What came with HTTP 200 and cannot be used. */
export class AnswerError extends Error {
  override name = 'AnswerError'

  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly field = FIELDS[kind],
  ) {
    super(message)
  }
}

/** An answer that the model was working on, and that never arrived whole. */
export class CutError extends AnswerError {
  constructor(where: string) {
    super('transient', `the answer broke off ${where}`)
  }
}

/** The SDK reports a connection that drops during the answer with the status that it began with. */
export function isCut(thrown: unknown): boolean {
  return (
    thrown instanceof CutError || (APICallError.isInstance(thrown) && thrown.statusCode === 200)
  )
}

/**
 * A service may quote the request that it refuses. What a member wrote there must not pass for a
 * verdict that rests a key or takes the tools away in every chat.
 */
function withoutQuotes(words: string, request: unknown): string {
  const sent = JSON.stringify(request) ?? ''
  return LASTING.reduce(
    (rest, { source }) =>
      rest.replace(new RegExp(source, 'gi'), (found) => (sent.includes(found) ? '' : found)),
    words,
  )
}

function kindOf(words: string, status = Number(INNER_STATUS.exec(words)?.[1] ?? 0)): FailureKind {
  if (FREE_QUOTA_SPENT.test(words)) return 'balance'
  if (PER_MINUTE.test(words)) return 'transient'
  if (status === 402 || NO_BALANCE.test(words)) return 'balance'
  if (status === 401 || BAD_KEY.test(words)) return 'key'
  if (status === 408 || status === 429) return 'transient'
  if (CENSORED.test(words)) return 'censored'
  if (MODERATED.test(words)) return 'moderated'
  if (NO_TOOLS.test(words)) return 'no-tools'
  if (status === 413 || TOO_LONG.test(words)) return 'overflow'
  if (NO_MODEL.test(words)) return 'model'
  if (NO_IMAGES.test(words) && status <= 500) return 'image'
  if (status === 404 && /model/i.test(words) && !NO_PATH.test(words)) return 'model'
  if (status === 404 || status === 405 || (status <= 500 && NO_PATH.test(words))) return 'address'
  if (BAD_REQUEST.includes(status)) return 'rejected'
  return status >= 500 || (status < 400 && TRANSIENT.test(words)) ? 'transient' : 'other'
}

/** A web page is told by its title, as its markup may hold any word. */
function gistOf(body: string): string {
  if (!WEB_PAGE.test(body)) return body
  const title = /<title>([^<]*)/i.exec(body)?.[1]?.trim()
  return title ? `a web page, "${title}"` : 'a web page'
}

/** The failure behind a body that came with HTTP 200 and holds no answer. */
export function failureIn(body: string, url = ''): AnswerError {
  const message = `HTTP 200 from ${url}: ${gistOf(body) || 'an empty body'}`
  if (!body) return new AnswerError('transient', message)
  if (WEB_PAGE.test(body)) return new AnswerError('address', message)
  const kind = kindOf(body)
  const isError = /"(?:error|code|msg|base_resp|choices)"/.test(body)
  return new AnswerError(kind === 'other' && !isError ? 'address' : kind, message)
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
  if (thrown instanceof AnswerError) return { kind: thrown.kind, field: thrown.field, message }
  if (!APICallError.isInstance(thrown)) return { kind: kindOf(message), message }

  const { statusCode, url, responseHeaders } = thrown
  if (!statusCode) {
    return { kind: 'transient', field: 'baseURL', message: `no answer from ${url}: ${message}` }
  }
  const detail = cause instanceof Error ? `${message} (${cause.message})` : message
  if (isCut(thrown)) return { kind: 'transient', message: `the answer broke off: ${detail}` }

  const body = gistOf(thrown.responseBody ?? '')
  // The SDK gives only the status's name for an error whose form it does not know.
  const isUnread = thrown.data === undefined && body !== ''
  const words = `${detail} ${body}`
  const mayQuote = BAD_REQUEST.includes(statusCode)
  return {
    kind: kindOf(mayQuote ? withoutQuotes(words, thrown.requestBodyValues) : words, statusCode),
    message: `HTTP ${statusCode} from ${url}: ${isUnread ? body : detail || body}`,
    status: statusCode,
    retryAfterMs: retryAfterMs(responseHeaders),
  }
}

/** Names the cause of whatever a call threw. Some providers repeat the key, which is taken out. */
export function diagnose(cause: unknown, modelId: string, secrets: string[] = []): ModelError {
  const { message, ...facts } = examine(cause)
  const safe = new Secrets(secrets, MIN_SECRET_LENGTH).redact(message, '***')
  const reason = safe.replace(/\s+/g, ' ').slice(0, MAX_CAUSE_LENGTH)
  const advice = ADVICE[facts.kind]
  const line = `model "${modelId}" failed: ${reason}${advice ? ` (${advice})` : ''}`
  return Object.assign(new ModelError(line), { field: FIELDS[facts.kind], reason, ...facts })
}
