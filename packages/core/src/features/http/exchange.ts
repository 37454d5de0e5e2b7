import type { LookupAddress } from 'node:dns'
import type { IncomingHttpHeaders } from 'node:http'
import {
  charsetOf,
  decodeBytes,
  decompress,
  hasCode,
  MIB,
  type Outgoing,
  readBody,
  sendRequest,
} from '@agentdir/kit'
import { ToolError } from '../../kernel/util/tool-errors'

/** As base64, this still fits in one answer to the sandbox. */
const MAX_BODY_BYTES = 4 * MIB

/** How far into a page its own declaration of a charset is looked for. */
const PROLOGUE_BYTES = 1024

export interface Received {
  status: number
  headers: IncomingHttpHeaders
  body: Buffer
}

/** One request and its answer. It connects to `addresses` only, and follows no redirect. */
export async function exchange(
  request: Outgoing,
  addresses: LookupAddress[],
  signal: AbortSignal,
): Promise<Received> {
  const headers = { ...request.headers, 'accept-encoding': 'gzip, br' }
  const response = await sendRequest({ ...request, headers }, addresses, signal)
  try {
    const bytes = await readBody(response, MAX_BODY_BYTES)
    const body = await decompress(bytes, response.headers['content-encoding'], MAX_BODY_BYTES)
    return { status: response.statusCode ?? 0, headers: response.headers, body }
  } catch (error) {
    if (!hasCode(error, 'too-large')) throw error
    throw new ToolError(`the response is larger than ${MAX_BODY_BYTES} bytes; ask for less`)
  }
}

/** Decodes by the charset in the header, or else the one that a page or feed declares. */
export function textOf({ headers, body }: Received): string {
  const prologue = body.toString('latin1', 0, PROLOGUE_BYTES)
  const charset =
    charsetOf(headers['content-type']) ??
    /^\s*<.*?\b(?:charset|encoding)=["']?([\w-]+)/is.exec(prologue)?.[1]
  return decodeBytes(body, charset)
}
