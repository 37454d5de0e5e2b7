import { lookup } from 'node:dns/promises'
import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import type { LookupFunction } from 'node:net'
import ipaddr from 'ipaddr.js'
import { type Bot, SessionError } from 'koishi'

const MAX_REDIRECTS = 3
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3')

/** No member decides what these names resolve to, so they can go through the operator's proxy. */
const PLATFORM_HOST =
  /^(?:multimedia\.nt\.qq\.com(?:\.cn)?|[\w.-]+\.(?:qpic\.cn|ftn\.qq\.com)|cdn\.discordapp\.com|media\.discordapp\.net)$/

interface Answer {
  status?: number
  location?: string | null
  body: AsyncIterable<Uint8Array>
}

export const refused = (): Error => new SessionError('studio.files.refused')

function isPublic(address: string): boolean {
  const parsed = ipaddr.process(address)
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6))
}

/** On QQ members cannot type a link as markup, so the adapter's server may name any of its ports. */
function isAdapterServer({ platform, config }: Bot, url: URL): boolean {
  if (!URL.canParse(config?.endpoint)) return false
  const part = platform === 'onebot' || platform === 'qq' ? 'hostname' : 'host'
  return new URL(config.endpoint)[part] === url[part]
}

/** Gives the connection the very addresses that were checked, so a name cannot change in between. */
async function publicLookup({ hostname }: URL): Promise<LookupFunction> {
  const found = await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true })
  const [first] = found
  if (!first || !found.every(({ address }) => isPublic(address))) throw refused()
  return (_name, { all }, done) =>
    all ? done(null, found) : done(null, first.address, first.family)
}

async function ask(bot: Bot, url: URL, signal: AbortSignal): Promise<Answer> {
  if (url.protocol !== 'http:' && url.protocol !== 'https:') throw refused()

  const proxied = PLATFORM_HOST.test(url.host) && bot.ctx.get('http')
  if (proxied) {
    const answer = await proxied(url.href, {
      responseType: 'stream',
      redirect: 'manual',
      validateStatus: () => true,
      signal,
    })
    const body = answer.data as unknown as Answer['body']
    return { status: answer.status, location: answer.headers.get('location'), body }
  }

  const pinned = isAdapterServer(bot, url) ? undefined : await publicLookup(url)
  const client = url.protocol === 'https:' ? https : http
  const body = await new Promise<IncomingMessage>((resolve, reject) => {
    client.get(url, { signal, agent: false, lookup: pinned }, resolve).on('error', reject)
  })
  return { status: body.statusCode, location: body.headers.location, body }
}

/** The body of a link that is public, or on the bot's own server, piece by piece. */
export async function download(bot: Bot, link: URL, signal: AbortSignal): Promise<Answer['body']> {
  let url = link
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const { status, location, body } = await ask(bot, url, signal)
    if (status === 200) return body
    if (!location) throw new SessionError('studio.files.status', { status })
    url = new URL(location, url)
  }
  throw new SessionError('studio.files.redirects')
}
