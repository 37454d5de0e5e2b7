import type { LookupAddress } from 'node:dns'
import { type IncomingHttpHeaders, type IncomingMessage, request as plain } from 'node:http'
import { request as secure } from 'node:https'
import type { LookupFunction } from 'node:net'
import { promisify } from 'node:util'
import { brotliDecompress, unzip } from 'node:zlib'
import { hasCode } from '@agentdir/kit'
import { ToolError } from '../../kernel/gate/tool'

/** As base64, this still fits in one answer to the sandbox. */
const MAX_BODY_BYTES = 4 * 1024 * 1024
const TOO_LARGE = `the response is larger than ${MAX_BODY_BYTES} bytes; ask for less`

/** How far into a page its own declaration of a charset is looked for. */
const PROLOGUE_BYTES = 1024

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

export interface Answer {
  status: number
  headers: IncomingHttpHeaders
  body: Buffer
}

/** One request and its answer. It connects to `addresses` only, and follows no redirect. */
export async function exchange(
  { url, method, headers, body }: Outgoing,
  addresses: LookupAddress[],
  signal: AbortSignal,
): Promise<Answer> {
  const send = url.protocol === 'https:' ? secure : plain
  const options = {
    method,
    headers: {
      ...headers,
      'accept-encoding': 'gzip, br',
      // Node leaves the body of a DELETE unframed, and a server would read it as a second request.
      ...(body === undefined ? {} : { 'content-length': Buffer.byteLength(body) }),
    },
    lookup: pinnedTo(addresses),
    // A pooled socket would lead to an address that this request has not checked.
    agent: false,
    signal,
  }
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const request = send(url, options, resolve)
    request.on('error', reject)
    request.on('close', () => reject(new Error('the connection closed without an answer')))
    request.end(body)
  })
  const bytes = await decompress(await readAll(response), response.headers['content-encoding'])
  return { status: response.statusCode ?? 0, headers: response.headers, body: bytes }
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

async function readAll(response: AsyncIterable<Buffer>): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of response) {
    size += chunk.length
    if (size > MAX_BODY_BYTES) throw new ToolError(TOO_LARGE)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

async function decompress(bytes: Buffer, encoding = ''): Promise<Buffer> {
  const decompressor = DECOMPRESSORS.get(encoding.toLowerCase())
  if (!decompressor || bytes.length === 0) return bytes
  try {
    return await decompressor(bytes, { maxOutputLength: MAX_BODY_BYTES })
  } catch (error) {
    throw hasCode(error, 'ERR_BUFFER_TOO_LARGE') ? new ToolError(TOO_LARGE) : error
  }
}

/** Decodes by the charset in the header, or else the one that a page or feed declares. */
export function textOf({ headers, body }: Answer): string {
  const prologue = body.toString('latin1', 0, PROLOGUE_BYTES)
  const charset =
    /charset=["']?([\w-]+)/i.exec(headers['content-type'] ?? '') ??
    /^\s*<.*?\b(?:charset|encoding)=["']?([\w-]+)/is.exec(prologue)
  try {
    return new TextDecoder(charset?.[1]).decode(body)
  } catch (error) {
    if (hasCode(error, 'ERR_ENCODING_NOT_SUPPORTED')) return body.toString()
    throw error
  }
}
