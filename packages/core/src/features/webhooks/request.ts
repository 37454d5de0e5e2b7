import { createHash, createHmac, timingSafeEqual } from 'node:crypto'
import type { IncomingHttpHeaders, IncomingMessage } from 'node:http'
import { charsetOf, hasCode, head, MIB, readBody } from '@agentdir/kit'

const MAX_BODY_BYTES = MIB
const MAX_HEADER_CHARS = 200
const BEARER = /^Bearer +(\S.*)$/i

/** Every answer that a sender can get, with its status. Each has a text of the same name. */
export const STATUS = {
  accepted: 202,
  ping: 200,
  repeat: 200,
  unwanted: 200,
  unreadable: 400,
  unsigned: 401,
  'wrong-secret': 401,
  unapproved: 403,
  unknown: 404,
  'too-large': 413,
  compressed: 415,
  'too-fast': 429,
  failed: 500,
  unready: 503,
  'no-secret': 503,
  nowhere: 503,
  full: 503,
} as const

export type Answer = keyof typeof STATUS

/** What a sender has to tell. */
export interface Message {
  /** Its kind, such as `push`. Empty if the sender names none. */
  event: string
  /** The sender's own id for it, which a repeat has too. */
  id?: string
  json: string
}

/** The message in a request from someone who knows the secret, or else why it is refused. */
export async function readMessage(
  request: IncomingMessage,
  secret: string,
): Promise<Message | Answer> {
  const { headers } = request
  const signature = headerOf(headers, 'x-hub-signature-256')
  // Node reads headers as Latin-1, and a secret may be Chinese.
  const token = BEARER.exec(Buffer.from(headers.authorization ?? '', 'latin1').toString())?.[1]
  if (!signature && !token) return 'unsigned'
  const hasToken = token !== undefined && isSame(token, secret)
  if (!signature && !hasToken) return 'wrong-secret'
  if ((headers['content-encoding'] ?? 'identity') !== 'identity') return 'compressed'

  const bytes = await readBytes(request)
  if (typeof bytes === 'string') return bytes
  const expected = `sha256=${createHmac('sha256', secret).update(bytes).digest('hex')}`
  if (!hasToken && !isSame(signature.toLowerCase(), expected)) return 'wrong-secret'

  try {
    return {
      event: headerOf(headers, 'x-github-event') || headerOf(headers, 'x-event'),
      id: headerOf(headers, 'x-github-delivery') || headerOf(headers, 'idempotency-key'),
      json: JSON.stringify(parseBody(bytes, headers['content-type'] ?? '')),
    }
  } catch {
    return 'unreadable'
  }
}

function headerOf(headers: IncomingHttpHeaders, name: string): string {
  return head(String(headers[name] ?? ''), MAX_HEADER_CHARS)
}

/** By their digests, so that the time tells nothing of the length either. */
function isSame(given: string, expected: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest()
  return timingSafeEqual(digest(given), digest(expected))
}

async function readBytes(request: IncomingMessage): Promise<Buffer | Answer> {
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) return 'too-large'
  // The socket has to outlive an early return, to carry the answer.
  return readBody(request.iterator({ destroyOnReturn: false }), MAX_BODY_BYTES).catch((error) =>
    hasCode(error, 'too-large') ? 'too-large' : 'unreadable',
  )
}

function parseBody(bytes: Buffer, type: string): unknown {
  const text = new TextDecoder(charsetOf(type), { fatal: true }).decode(bytes)
  if (!text.trim()) return {}
  if (/json/i.test(type)) return JSON.parse(text)
  // `curl -d` calls whatever it is given a form, and `fetch` calls it plain text.
  try {
    if (/^\s*[[{]/.test(text)) return JSON.parse(text)
  } catch {
    // Text such as "[alert] disk full".
  }
  if (!/x-www-form-urlencoded/i.test(type) || !/^[^\s=]+=/.test(text)) return text
  const fields = Object.fromEntries(new URLSearchParams(text))
  // GitHub's form has the JSON in this one field.
  return fields.payload?.startsWith('{') ? JSON.parse(fields.payload) : fields
}
