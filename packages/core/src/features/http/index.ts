import {
  head,
  imageTypeOf,
  messageOf,
  type Outgoing,
  redirectOf,
  Secrets,
  untilAborted,
} from '@agentdir/kit'
import type { Context } from 'koishi'
import { objectSchema, type ToolOutput } from '../../kernel/gate/tool'
import type { InnerTool, ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { KeyedLock } from '../../kernel/util/keyed-lock'
import { Refusal, ToolError } from '../../kernel/util/tool-errors'
import { checkedAddresses, grantedHeaders, type HttpParts, type Requester } from './destination'
import { exchange, type Received, textOf } from './exchange'

export { grantedHostsFor } from './destination'

const TIMEOUT_SECONDS = 20
const MAX_REDIRECTS = 5
const MAX_REQUEST_CHARS = 1024 * 1024
const FAILURE_BODY_CHARS = 1000
/** Code can start hundreds of requests at once, and each holds its answer in the bot's memory. */
const REQUESTS_AT_ONCE = 4

const METHODS = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']
/** These choose another site or framing, or cut an echoed secret into parts too small to notice. */
const RESERVED_HEADER = /^(host|connection|upgrade|expect|content-length|transfer-encoding|range)$/

interface HttpInput {
  url: string
  method?: string
  headers?: Record<string, string>
  body?: string
  json?: unknown
}

const lanes = new KeyedLock()
let requestCount = 0

/** Fetches from a granted host. */
const http: InnerTool<HttpInput, HttpParts> = {
  name: 'http',
  helper: 'http(url, { method, json })',
  schema: objectSchema(
    {
      url: { type: 'string' },
      method: { type: 'string', description: 'default: GET, or POST with a body' },
      headers: { type: 'object', additionalProperties: { type: 'string' } },
      body: { type: 'string' },
      json: {},
    },
    ['url'],
  ),

  async run(input, { turn, signal }, { grants, variables }) {
    const request = toOutgoing(input)
    const lane = `${turn.place}/${requestCount++ % REQUESTS_AT_ONCE}`
    return lanes.run(lane, () =>
      fetchInTime({ agent: turn.agent, grants, variables }, request, signal),
    )
  },
}

function toOutgoing(input: HttpInput): Outgoing {
  if (!URL.canParse(input.url)) throw new ToolError('"url" must be a whole URL, with https://')
  const isJson = input.json !== undefined
  if (isJson && input.body !== undefined) throw new ToolError('give "body" or "json", not both')
  const body = isJson ? JSON.stringify(input.json) : input.body
  if (body && body.length > MAX_REQUEST_CHARS) {
    throw new ToolError(`a request's body may have ${MAX_REQUEST_CHARS} characters`)
  }
  const method = input.method?.toUpperCase() ?? (body === undefined ? 'GET' : 'POST')
  if (!METHODS.includes(method)) throw new ToolError(`"method" is one of ${METHODS.join(', ')}`)

  const headers: Record<string, string> = { 'user-agent': 'agentdir' }
  if (isJson) headers['content-type'] = 'application/json'
  for (const [written, value] of Object.entries(input.headers ?? {})) {
    const name = written.toLowerCase()
    if (RESERVED_HEADER.test(name)) throw new ToolError(`the header "${written}" cannot be set`)
    headers[name] = value
  }
  return { url: new URL(input.url), method, headers, body }
}

async function fetchInTime(
  requester: Requester,
  request: Outgoing,
  run: AbortSignal,
): Promise<ToolOutput> {
  const secrets = new Secrets()
  const deadline = AbortSignal.timeout(TIMEOUT_SECONDS * 1000)
  try {
    return await follow(requester, request, secrets, AbortSignal.any([run, deadline]))
  } catch (error) {
    if (error instanceof Refusal) throw new Refusal(secrets.redact(error.message), error.problem)
    if (error instanceof ToolError) throw new ToolError(secrets.redact(error.message))
    const reason = deadline.aborted ? `no answer in ${TIMEOUT_SECONDS} s` : messageOf(error)
    throw new ToolError(secrets.redact(`the request to ${request.url.host} failed: ${reason}`))
  }
}

async function follow(
  requester: Requester,
  first: Outgoing,
  secrets: Secrets,
  signal: AbortSignal,
): Promise<ToolOutput> {
  let request = first
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    signal.throwIfAborted()
    const { url } = request
    const headers = { ...request.headers, ...grantedHeaders(requester, url, secrets) }
    const addresses = await untilAborted(signal, checkedAddresses(requester, url))
    const received = await exchange({ ...request, headers }, addresses, signal)

    const location = redirectOf(received.status, received.headers)
    if (!location) return toOutput(url, received, secrets)
    request = redirected(request, received.status, new URL(location, url))
    if (request.url.origin !== url.origin && secrets.appearIn(`${location} ${request.url}`)) {
      throw new Refusal(
        `${url.host} redirects with its secret to another site. Do not retry.`,
        'address',
      )
    }
  }
  throw new ToolError(`${first.url.host} redirected more than ${MAX_REDIRECTS} times`)
}

/** The next request, by the rules of browsers. */
function redirected(request: Outgoing, status: number, url: URL): Outgoing {
  const headers = { ...request.headers }
  if (url.origin !== request.url.origin) {
    delete headers.authorization
    delete headers.cookie
  }
  const { method } = request
  const becomesGet = status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST'
  if (!becomesGet) return { ...request, url, headers }
  delete headers['content-type']
  return { url, method: 'GET', headers }
}

function toOutput(url: URL, received: Received, secrets: Secrets): ToolOutput {
  const { status, body } = received
  if (status >= 400) {
    // Before the cut, which could leave half a secret.
    const text = secrets.redact(textOf(received))
    throw new ToolError(`HTTP ${status} from ${url.host}: ${head(text, FAILURE_BODY_CHARS)}`)
  }

  const headers = Object.entries(received.headers).map(([name, value]) => [
    secrets.redact(name),
    secrets.redact([value].flat().join(', ')),
  ])
  const metadata = { status, headers: Object.fromEntries(headers), url: secrets.redact(url.href) }
  const mediaType = imageTypeOf(body)
  // Half of a JSON document or an image is of no use.
  if (!mediaType) return { output: secrets.redact(textOf(received)), metadata, whole: true }
  if (secrets.appearIn(body.toString('latin1'))) throw new ToolError('the image holds a secret')
  return { output: body.toString('base64'), metadata: { ...metadata, mediaType }, whole: true }
}

export const tools: ToolSet<HttpParts> = { inner: [http] }

/** Lets code fetch from the hosts that its agent is granted. */
export function apply(ctx: Context, kernel: HttpParts & Pick<Kernel, 'tools'>): void {
  kernel.tools.add(ctx, tools, kernel)
}
