import { lookup } from 'node:dns'
import http, { type IncomingMessage } from 'node:http'
import https from 'node:https'
import type { LookupFunction } from 'node:net'
import { MIB, withDeadline } from '@agentdir/kit'
import type { Host } from '../host'
import { accessTo, isPublic } from './addresses'

const MAX_REDIRECTS = 3

interface Answer {
  status: number
  location?: string | null
  body: AsyncIterable<Uint8Array>
}

/** Checks the very addresses that are connected to, so a name cannot change its mind in between. */
const publicLookup: LookupFunction = (hostname, options, done) => {
  lookup(hostname, options, (error, found, family) => {
    if (error) return done(error, found, family)
    const addresses = typeof found === 'string' ? [found] : found.map(({ address }) => address)
    const refusal = addresses.every(isPublic) ? null : new Error(`${hostname} is a private address`)
    done(refusal, found, family)
  })
}

async function request(
  host: Host,
  url: URL,
  privateHosts: string[],
  signal: AbortSignal,
): Promise<Answer> {
  const access = accessTo(url, privateHosts)
  if (access === 'none') throw new Error('the link is not a public http(s) address')

  const proxied = access === 'proxy' && host.ctx.get('http')
  if (proxied) {
    const { status, headers, data } = await proxied(url.href, {
      signal,
      redirect: 'manual',
      responseType: 'stream',
      validateStatus: () => true,
    })
    return { status, location: headers.get('location'), body: data as unknown as Answer['body'] }
  }

  const options = { signal, agent: false, lookup: access === 'public' ? publicLookup : undefined }
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    const client = url.protocol === 'https:' ? https : http
    client.get(url, options, resolve).on('error', reject)
  })
  return { status: response.statusCode ?? 0, location: response.headers.location, body: response }
}

async function readAll(body: Answer['body'], maxMiB: number): Promise<Buffer> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of body) {
    size += chunk.length
    if (size > maxMiB * MIB) throw new Error(`it is larger than ${maxMiB} MiB`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Fetches within the size and time limits, from a public address or one of `privateHosts`. */
export async function download(host: Host, link: URL, privateHosts: string[]): Promise<Buffer> {
  const { maxDownloadSize, downloadTimeout } = host.config.chat
  const connections = new AbortController()

  async function follow(): Promise<Buffer> {
    let url = link
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const { status, location, body } = await request(host, url, privateHosts, connections.signal)
      if (status === 200) return readAll(body, maxDownloadSize)
      if (!location) throw new Error(`the link answered with status ${status}`)
      url = new URL(location, url)
    }
    throw new Error('the link redirects too often')
  }

  const late = (): Error => new Error(`the download took more than ${downloadTimeout} s`)
  try {
    return await withDeadline({ ms: downloadTimeout * 1000, late }, follow)
  } finally {
    connections.abort()
  }
}
