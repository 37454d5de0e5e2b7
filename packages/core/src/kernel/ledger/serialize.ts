import { head, isRecord, isSecretKey, type Redact, REDACTED } from '@agentdir/kit'
import type { Attachment, CallRecord, LedgerRecord } from './records'

const MAX_TEXT_CHARS = 4000
const MAX_TOOL_CHARS = 200
const MAX_JOINERS = 100
/** Shared evenly by the inputs and outputs of a turn's calls. */
const MAX_CALLS_CHARS = 64_000
const MAX_INPUT_DEPTH = 16
/** What any value costs of an input's room, for its punctuation or digits. */
const VALUE_CHARS = 8
/** Redaction sees this much beyond a cut, so that it knows a secret which lies across it. */
const LOOKAHEAD_CHARS = 8192

/** Fields that hold ids or our own words. Readers rely on them, whatever a secret may look like. */
const VERBATIM = new Set(
  'id turnId kind agent channel binding origin outcome reason delivery moderated problem state'.split(
    ' ',
  ),
)

/** How the line of an attachment begins. */
const ATTACHMENT = '{"kind":"image",'

/** Nothing for an attachment, or for a line that is torn or damaged. */
export function parseRecord(line: string): LedgerRecord | undefined {
  const record = isAttachment(line) ? undefined : parseWhole<LedgerRecord>(line)
  return isRecord(record) && isWhole(record) ? record : undefined
}

export function isAttachment(line: string): boolean {
  return line.startsWith(ATTACHMENT)
}

/** Whether it has the parts that readers go into. */
function isWhole(record: LedgerRecord): boolean {
  const { id, at, channel } = record
  if (typeof id !== 'string' || typeof at !== 'number' || !isRecord(channel)) return false
  if (record.kind === 'decision') return typeof record.message?.text === 'string'
  if (record.kind !== 'turn') return record.kind === 'delivery'
  const { calls, joiners, tokens, messages = [], replies = [] } = record
  const haveTexts = (said: { text: string }[]): boolean =>
    Array.isArray(said) && said.every((item) => typeof item?.text === 'string')
  return (
    areCalls(calls) &&
    Array.isArray(joiners) &&
    isRecord(tokens) &&
    [messages, replies].every(haveTexts)
  )
}

function areCalls(calls: CallRecord[]): boolean {
  return Array.isArray(calls) && calls.every((call) => areCalls(call?.calls))
}

export function parseAttachment(line: string): { index: number; base64: string } | undefined {
  return isAttachment(line) ? parseWhole(line) : undefined
}

function parseWhole<Value>(line: string): Value | undefined {
  try {
    return JSON.parse(line)
  } catch (error) {
    if (error instanceof SyntaxError) return undefined
    throw error
  }
}

/** Whether a value that was read back is no longer as it was given. */
export function isAltered(value: unknown): boolean {
  const text = JSON.stringify(value) ?? ''
  return text.includes(REDACTED) || text.includes('[shortened')
}

/** A record as one line of JSON, redacted and then shortened. */
export function serialize(record: LedgerRecord | Attachment, redact: Redact): string {
  if ('bytes' in record) {
    const { turnId, index, bytes } = record
    const base64 = Buffer.from(bytes).toString('base64')
    return JSON.stringify({ kind: 'image', turnId, index, base64 })
  }

  const shorten = (text: string, limit: number): string => shortenText(text, limit, redact)
  const calls = record.kind === 'turn' ? countCalls(record.calls) : 0
  const share = Math.min(MAX_TEXT_CHARS, Math.floor(MAX_CALLS_CHARS / (2 * calls)))

  function field(key: string, value: unknown): unknown {
    if (VERBATIM.has(key)) return value
    if (typeof value === 'string') return shorten(value, MAX_TEXT_CHARS)
    if (Array.isArray(value)) {
      if (key === 'calls') return value.map(call)
      return value.slice(0, MAX_JOINERS).map((item) => field(key, item))
    }
    if (!isRecord(value)) return value
    const entries = Object.entries(value).map(([name, item]) => [name, field(name, item)])
    return Object.fromEntries(entries)
  }

  function call({ tool, input, output, ...rest }: CallRecord): unknown {
    return {
      tool: shorten(tool, MAX_TOOL_CHARS),
      input: shortenInput(input, share, redact),
      output: shorten(output, share),
      ...(field('call', rest) as object),
    }
  }

  return JSON.stringify(field('record', record))
}

function countCalls(calls: CallRecord[]): number {
  return calls.reduce((count, call) => count + 1 + countCalls(call.calls), 0)
}

function shortenText(text: string, limit: number, redact: Redact): string {
  const seen = head(text, limit + 2 * LOOKAHEAD_CHARS)
  const clean = redact(seen)
  const whole = seen.length === text.length
  if (whole && clean.length <= limit) return clean

  const safeChars = whole ? limit : Math.min(limit, clean.length - LOOKAHEAD_CHARS)
  return `${head(clean, Math.max(0, safeChars))}… [shortened from ${text.length} characters]`
}

/** Keeps the shape of an input for as long as there is room. Any value will do, even a cycle. */
function shortenInput(input: unknown, limit: number, redact: Redact): unknown {
  let room = limit

  function text(value: string): string {
    const kept = shortenText(value, Math.max(0, room), redact)
    room -= kept.length
    return kept
  }

  function visit(value: unknown, depth: number): unknown {
    room -= VALUE_CHARS
    if (typeof value === 'string' || typeof value === 'bigint') return text(String(value))
    if (typeof value !== 'object' || value === null || value instanceof Date) return value
    if (ArrayBuffer.isView(value)) return `[${value.byteLength} bytes]`
    if (depth === MAX_INPUT_DEPTH) return '[shortened: nested too deeply]'
    return Array.isArray(value) ? list(value, depth + 1) : fields(value, depth + 1)
  }

  function list(items: unknown[], depth: number): unknown[] {
    const kept: unknown[] = []
    for (const item of items) {
      if (room <= 0) return [...kept, `[shortened from ${items.length} items]`]
      kept.push(visit(item, depth))
    }
    return kept
  }

  function fields(object: object, depth: number): object {
    const entries = Object.entries(object)
    const kept: [string, unknown][] = []
    for (const [key, value] of entries) {
      if (room <= 0) {
        kept.push(['…', `[shortened from ${entries.length} fields]`])
        break
      }
      kept.push([text(key), visit(isSecretKey(key) ? REDACTED : value, depth)])
    }
    return Object.fromEntries(kept)
  }

  return visit(input, 0)
}
