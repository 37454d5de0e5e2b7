import type { LookupAddress } from 'node:dns'
import { lookup } from 'node:dns/promises'
import { type IncomingHttpHeaders, type IncomingMessage, request as plain } from 'node:http'
import { request as secure } from 'node:https'
import type { LookupFunction } from 'node:net'
import { promisify } from 'node:util'
import { brotliDecompress, unzip } from 'node:zlib'
import { objectionTo, unbracketed } from './addresses'
import { hasCode } from './errors'

const REDIRECTS = [301, 302, 303, 307, 308]
const DECOMPRESSORS = new Map([
  ['gzip', promisify(unzip)],
  ['deflate', promisify(unzip)],
  ['br', promisify(brotliDecompress)],
])

export interface Outgoing {
  url: URL
  method: string
  /** By lower-case name. */
  headers: Record<string, string>
  body?: string
}

/** A link that broke a rule or a limit, or that led to no file. Its message is for the operator. */
export class DownloadError extends Error {
  override name = 'DownloadError'

  constructor(
    readonly code: 'refused' | 'too-large' | 'late' | 'status' | 'redirects',
    message: string,
    readonly status?: number,
  ) {
    super(message)
  }
}

/** The addresses of a URL's host, provided that each is public or is one of `grantedHosts`. */
export async function addressesOf(url: URL, grantedHosts: string[] = []): Promise<LookupAddress[]> {
  const addresses = await lookup(unbracketed(url.hostname), { all: true })
  for (const { address } of addresses) {
    const objection = objectionTo(address, grantedHosts)
    if (objection) throw new DownloadError('refused', `${url.host} is at ${address}: ${objection}`)
  }
  return addresses
}

/**
 * Sends one request, and follows no redirect. It connects to the very `addresses` that were checked,
 * so that a name cannot change its mind in between.
 */
export function sendRequest(
  { url, method, headers, body }: Outgoing,
  addresses: LookupAddress[] | 'any',
  signal: AbortSignal,
): Promise<IncomingMessage> {
  const send = url.protocol === 'https:' ? secure : plain
  const options = {
    method,
    // Node leaves the body of a DELETE unframed, and a server would read it as a second request.
    headers:
      body === undefined ? headers : { ...headers, 'content-length': Buffer.byteLength(body) },
    lookup: addresses === 'any' ? undefined : pinnedTo(addresses),
    // A pooled socket would lead to an address that this request has not checked.
    agent: false,
    signal,
  }
  return new Promise((resolve, reject) => {
    const request = send(url, options, resolve)
    request.on('error', reject)
    request.on('close', () => reject(new Error('the connection closed without an answer')))
    request.end(body)
  })
}

/** Where an answer sends its request on to, if it is a redirect. */
export function redirectOf(
  status: number | undefined,
  headers: IncomingHttpHeaders,
): string | undefined {
  return REDIRECTS.includes(status ?? 0) ? headers.location : undefined
}

/** Stops reading as soon as the body passes `maxBytes`. */
export async function readBody(
  body: AsyncIterable<Uint8Array> | Uint8Array[],
  maxBytes: number,
): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of body) {
    size += chunk.length
    if (size > maxBytes) throw new DownloadError('too-large', `it is larger than ${maxBytes} bytes`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Undoes a body's `Content-Encoding`, and stops as soon as the result passes `maxBytes`. */
export async function decompress(
  bytes: Buffer,
  encoding: string | undefined,
  maxBytes: number,
): Promise<Buffer> {
  const decompressor = DECOMPRESSORS.get(encoding?.toLowerCase() ?? '')
  if (!decompressor || bytes.length === 0) return bytes
  return decompressor(bytes, { maxOutputLength: maxBytes }).catch((error: unknown) => {
    if (!hasCode(error, 'ERR_BUFFER_TOO_LARGE')) throw error
    throw new DownloadError('too-large', `it is larger than ${maxBytes} bytes`)
  })
}

function pinnedTo(addresses: LookupAddress[]): LookupFunction {
  return (_hostname, { all }, done) => {
    const [first] = addresses
    // Node expects a look-up to answer later, and loses connection errors if it does not.
    setImmediate(() =>
      all || !first ? done(null, addresses) : done(null, first.address, first.family),
    )
  }
}
