import type { IncomingMessage } from 'node:http'
import {
  addressesOf,
  decompress,
  DownloadError,
  messageOf,
  MIB,
  readBody,
  redirectOf,
  sendRequest,
  untilAborted,
} from '@agentdir/kit'
import { Time } from 'koishi'
import type { Failure } from './item'

const MAX_BYTES = 8 * MIB
const TIMEOUT_SECONDS = 30
const MAX_REDIRECTS = 5
/** After a 429 that does not say how long to wait. */
const USUAL_WAIT_MS = Time.hour
const LONGEST_WAIT_MS = Time.day

const HEADERS = {
  'user-agent': 'agentdir',
  accept:
    'application/rss+xml, application/atom+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8',
  'accept-encoding': 'gzip, br',
}

/** The headers that ask for a feed only if it has changed. */
export type Conditions = Record<string, string>

export interface FeedRequest {
  address: string
  conditions: Conditions
  /** The granted hosts that need no public address, on the port of this URL. */
  grantedHosts(url: URL): string[]
  now: number
  signal: AbortSignal
}

export interface Download {
  bytes: Uint8Array
  /** Where the redirects led. */
  url: string
  contentType?: string
  conditions: Conditions
}

export type Downloader = (request: FeedRequest) => Promise<Download | Failure | 'unchanged'>

/** Fetches a feed under the rules for addresses that `http` has. It never rejects. */
export const download: Downloader = async (request) => {
  const deadline = AbortSignal.timeout(TIMEOUT_SECONDS * Time.second)
  const connections = new AbortController()
  try {
    return await follow(request, AbortSignal.any([request.signal, deadline, connections.signal]))
  } catch (error) {
    if (error instanceof DownloadError) {
      return { cause: error.code === 'refused' ? 'refused' : 'too-large', detail: error.message }
    }
    const detail = deadline.aborted ? `no answer in ${TIMEOUT_SECONDS} s` : messageOf(error)
    return { cause: 'unreachable', detail }
  } finally {
    connections.abort()
  }
}

async function follow(request: FeedRequest, signal: AbortSignal): ReturnType<Downloader> {
  if (!request.address) return { cause: 'unset' }
  const first = urlOf(request.address)
  if (!first) return { cause: 'bad-url' }
  const headers = { ...HEADERS, ...request.conditions }

  let url: URL | undefined = first
  for (let redirects = 0; url && redirects <= MAX_REDIRECTS; redirects++) {
    // The operator has granted the feed's own host, on its own port.
    const own = url.origin === first.origin ? [first.hostname] : []
    const granted = [...own, ...request.grantedHosts(url)]
    const addresses = await untilAborted(signal, addressesOf(url, granted))
    const response = await sendRequest({ url, method: 'GET', headers }, addresses, signal)
    const location = redirectOf(response.statusCode, response.headers)
    if (!location) return receive(response, url, request.now)
    url = urlOf(location, url)
  }
  return { cause: 'redirects' }
}

function urlOf(address: string, base?: URL): URL | undefined {
  if (!URL.canParse(address, base?.href)) return undefined
  const url = new URL(address, base)
  return /^https?:$/.test(url.protocol) && !url.username && !url.password ? url : undefined
}

async function receive(response: IncomingMessage, url: URL, now: number): ReturnType<Downloader> {
  const { statusCode: status = 0, headers } = response
  if (status === 304) return 'unchanged'
  if (status >= 300) {
    const waitMs = waitOf(headers['retry-after'], now)
    if (status !== 429) return { cause: 'status', status, waitMs }
    return { cause: 'busy', waitMs: waitMs ?? USUAL_WAIT_MS }
  }

  const sent = await readBody(response, MAX_BYTES)
  const { etag, 'last-modified': modified } = headers
  return {
    bytes: await decompress(sent, headers['content-encoding'], MAX_BYTES),
    url: url.href,
    contentType: headers['content-type'],
    conditions: {
      ...(etag && { 'if-none-match': etag }),
      ...(modified && { 'if-modified-since': modified }),
    },
  }
}

/** `Retry-After` is a number of seconds, or a date. */
function waitOf(retryAfter = '', now: number): number | undefined {
  const isSeconds = /^\d+$/.test(retryAfter)
  const ms = isSeconds ? Number(retryAfter) * Time.second : Date.parse(retryAfter) - now
  return Number.isNaN(ms) ? undefined : Math.min(ms, LONGEST_WAIT_MS)
}
