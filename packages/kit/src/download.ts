import type { IncomingHttpHeaders } from 'node:http'
import { withDeadline } from './abort'
import { addressesOf, decompress, DownloadError, readBody, sendRequest } from './request'

const MAX_REDIRECTS = 3
const FILE_NAME = /filename\*?="?([^";]+)/i
const INLINE_DATA = /^(?:data:[^,]*;base64,|base64:\/\/)/

/**
 * Where QQ and Discord keep attachments. No member decides what these names resolve to, so they
 * may go through the operator's proxy, where their addresses cannot be checked.
 */
const PLATFORM_HOST =
  /^(?:multimedia\.nt\.qq\.com(?:\.cn)?|[\w.-]+\.(?:qpic\.cn|ftn\.qq\.com)|cdn\.discordapp\.com|media\.discordapp\.net)$/

/** What is needed of Koishi's `ctx.http`. */
interface KoishiHttp {
  (
    url: string,
    options: {
      signal: AbortSignal
      redirect: 'manual'
      responseType: 'stream'
      validateStatus(): boolean
    },
  ): Promise<{ status: number; headers: Headers; data: unknown }>
  file(url: string): Promise<{ data: ArrayBufferLike }>
}

/** What is needed of the bot that got a message. */
interface Receiver {
  platform?: string
  selfId: string
  config?: { endpoint?: unknown }
}

export interface DownloadRules {
  maxBytes: number
  timeoutMs: number
  /** Hosts that need no public address, each as `host` or `host:port`. */
  privateHosts: readonly string[]
  http?: KoishiHttp
  /** By lower-case name. */
  headers?: Record<string, string>
}

export interface Downloaded {
  bytes: Buffer
  /** Where the redirects led. */
  url: URL
  contentType?: string
  /** The name that the server gave it, undecoded. */
  fileName?: string
}

interface Answer {
  status?: number
  location?: string | null
  headers?: IncomingHttpHeaders
  body: AsyncIterable<Uint8Array>
}

/** Fetches from a public address or one of `privateHosts`, which each redirect must be too. */
export function downloadWithType(link: URL, rules: DownloadRules): Promise<Downloaded> {
  return inTime(rules, async (signal) => {
    let url = link
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const { status, location, body, headers = {} } = await get(url, rules, signal)
      if (status === 200) {
        const sent = await readBody(body, rules.maxBytes)
        return {
          bytes: await decompress(sent, headers['content-encoding'], rules.maxBytes),
          url,
          contentType: headers['content-type'],
          fileName: FILE_NAME.exec(headers['content-disposition'] ?? '')?.[1],
        }
      }
      if (!location) throw new DownloadError('status', `it answered with status ${status}`, status)
      url = new URL(location, url)
    }
    throw new DownloadError('redirects', 'it redirects too often')
  })
}

export async function download(link: URL, rules: DownloadRules): Promise<Buffer> {
  return (await downloadWithType(link, rules)).bytes
}

/** The file at a link in a member's message, which may also be on the adapter's own server. */
export async function downloadAttachment(
  bot: Receiver,
  link: string,
  rules: DownloadRules,
): Promise<Buffer> {
  const inline = inlineDataOf(link)
  if (inline) return readBody([inline], rules.maxBytes)
  if (!URL.canParse(link)) throw new DownloadError('refused', 'it is not a URL')
  const url = new URL(link)
  if (url.protocol === 'internal:') return fromAdapter(bot, url, rules)
  return download(url, { ...rules, privateHosts: [...adapterHosts(bot), ...rules.privateHosts] })
}

/** The bytes of a link that holds them itself. */
export function inlineDataOf(link: string): Buffer | undefined {
  return INLINE_DATA.test(link) ? Buffer.from(link.replace(INLINE_DATA, ''), 'base64') : undefined
}

/** Koishi hands an `internal:` address to the bot that it names, whose `_api` calls the platform. */
async function fromAdapter(bot: Receiver, { href }: URL, rules: DownloadRules): Promise<Buffer> {
  const { http, maxBytes } = rules
  const isOwn = href.startsWith(`internal:${bot.platform}/${bot.selfId}/`)
  if (!http || !isOwn || /\/_api|\.\.|%/.test(href)) {
    throw new DownloadError('refused', 'it is no file of this bot')
  }
  const { data } = await inTime(rules, () => http.file(href))
  return readBody([new Uint8Array(data)], maxBytes)
}

/**
 * Where the adapter's server lives. On QQ only that server can make a link, so it may name another
 * of its ports. Elsewhere members can type markup.
 */
function adapterHosts({ platform, config }: Receiver): string[] {
  const endpoint = config?.endpoint
  if (typeof endpoint !== 'string' || !URL.canParse(endpoint)) return []
  const url = new URL(endpoint)
  return [platform === 'onebot' || platform === 'qq' ? url.hostname : hostAndPort(url)]
}

function hostAndPort({ hostname, port, protocol }: URL): string {
  return `${hostname}:${port || (protocol === 'https:' || protocol === 'wss:' ? 443 : 80)}`
}

async function get(url: URL, rules: DownloadRules, signal: AbortSignal): Promise<Answer> {
  const { http, privateHosts, headers = {} } = rules
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new DownloadError('refused', 'it is not an http(s) address')
  }
  if (http && PLATFORM_HOST.test(url.host)) {
    const { status, headers, data } = await http(url.href, {
      signal,
      redirect: 'manual',
      responseType: 'stream',
      validateStatus: () => true,
    })
    return { status, location: headers.get('location'), body: data as Answer['body'] }
  }
  const isListed = privateHosts.includes(hostAndPort(url)) || privateHosts.includes(url.hostname)
  const addresses = isListed ? 'any' : await addressesOf(url)
  const body = await sendRequest({ url, method: 'GET', headers }, addresses, signal)
  return { status: body.statusCode, location: body.headers.location, headers: body.headers, body }
}

/** Also closes whatever the work has left open, such as the body of a redirect. */
async function inTime<T>(
  { timeoutMs }: DownloadRules,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const connections = new AbortController()
  const late = (): Error => new DownloadError('late', `it took more than ${timeoutMs / 1000} s`)
  try {
    return await withDeadline({ ms: timeoutMs, late }, () => work(connections.signal))
  } finally {
    connections.abort()
  }
}
