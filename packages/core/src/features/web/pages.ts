import {
  charsetOf,
  decodeAttached,
  decodeBytes,
  type Downloaded,
  DownloadError,
  downloadWithType,
  head,
  MIB,
  untilAborted,
} from '@agentdir/kit'
import { Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import type { Log } from '../../kernel/koishi/log'
import type { Turn } from '../../kernel/turn/turn'
import { Refusal, ToolError } from '../../kernel/util/tool-errors'
import { explain, kindOf, readDocument, textWithGaps } from '../reader'

const MAX_BYTES = 10 * MIB
const TIMEOUT_MS = 20 * Time.second
const MAX_TEXT_CHARS = 1_000_000
const KEPT_CHARS = 4 * MAX_TEXT_CHARS
/** Long enough to go through a page's parts, and short enough for a page that changes. */
const KEPT_MS = 5 * Time.minute
/** Many sites turn away a request that names no client. */
const HEADERS = { 'user-agent': 'Mozilla/5.0 (compatible; agentdir)', accept: '*/*' }
const NEXT_STEP = 'Say so, and do not guess what it holds.'

/** Fetches links, and keeps their text for a while. */
export class Pages {
  private readonly kept = new LRUCache<string, { text: string; at: number }>({
    maxSize: KEPT_CHARS,
    sizeCalculation: ({ text }, key) => text.length + key.length,
  })
  private readonly fetchCounts = new WeakMap<Turn, number>()

  constructor(
    private readonly privateHosts: readonly string[],
    private readonly log: Log,
  ) {}

  /** A folder test puts its own pages here. */
  fetch = (url: URL): Promise<Downloaded> =>
    downloadWithType(url, {
      maxBytes: MAX_BYTES,
      timeoutMs: TIMEOUT_MS,
      privateHosts: this.privateHosts,
      headers: HEADERS,
    })

  async textAt(turn: Turn, address: string, signal: AbortSignal): Promise<string> {
    const key = `${turn.place} ${address}`
    const known = this.kept.get(key)
    if (known && turn.now() - known.at < KEPT_MS) return known.text

    this.count(turn)
    const fetching = this.fetch(new URL(address))
    const file = await untilAborted(signal, fetching).catch((error: unknown) => {
      throw this.failureOf(turn, error)
    })
    const whole = await textOf(file, signal)
    const start = head(whole, MAX_TEXT_CHARS)
    // A slice would keep the whole in memory.
    const text =
      start === whole ? whole : `${Buffer.from(start).toString()}\n(the rest is left out)`
    this.kept.set(key, { text, at: turn.now() })
    return text
  }

  private count(turn: Turn): void {
    const count = (this.fetchCounts.get(turn) ?? 0) + 1
    const limit = turn.agent.web?.perTurn ?? 0
    if (count > limit) {
      throw new Refusal(`one turn may open ${limit} links. Answer with what you have.`, 'limit')
    }
    this.fetchCounts.set(turn, count)
  }

  /** What a name leads to on the operator's network is for the operator alone to know. */
  private failureOf({ agent }: Turn, error: unknown): Error {
    if (error instanceof ToolError) return error
    if (error instanceof DownloadError && error.code === 'refused') {
      this.log.warn('link-refused', { agent: agent.name, reason: error.message })
      return new Refusal(`the link does not lead to a public web address. ${NEXT_STEP}`, 'address')
    }
    const { code = 'no answer' } = Object(error) as { code?: string }
    const reason = error instanceof DownloadError ? error.message : `its site failed (${code})`
    return new ToolError(`the link could not be opened: ${reason}. ${NEXT_STEP}`)
  }
}

async function textOf(file: Downloaded, signal: AbortSignal): Promise<string> {
  const { bytes, url, contentType = '', fileName = url.pathname } = file
  const charset = charsetOf(contentType)
  // A page about a file is often named like that file, as on a wiki or a code host.
  const kind = /html/i.test(contentType) ? 'html' : kindOf(fileName, contentType)
  if (!kind) {
    const isText = charset && /^text\//i.test(contentType)
    const text = isText ? decodeBytes(bytes, charset) : decodeAttached(bytes)
    if (text?.trim()) return text
    const what = text === undefined ? 'no page or document, but a file such as a picture' : 'empty'
    throw new ToolError(`what the link leads to is ${what}. ${NEXT_STEP}`)
  }

  const reading = await readDocument(bytes, { kind, charset, url: url.href, signal })
  if ('cause' in reading) {
    const isBlank = kind === 'html' && reading.cause === 'empty'
    const reason = isBlank
      ? 'The page has no text without a browser or a login.'
      : explain(reading, 'en-US')
    throw new ToolError(`${reason} ${NEXT_STEP}`)
  }
  const { title } = reading
  const text = textWithGaps(reading)
  return title && !head(text, 500).includes(title) ? `Title: ${title}\n\n${text}` : text
}
