import { createHash } from 'node:crypto'
import { startSite } from './site'

export const rss = (items: string[], prologue = '') =>
  `${prologue}<rss version="2.0"><channel><title>News</title>${items.map((item) => `<item>${item}</item>`).join('')}</channel></rss>`

/** A feed of the items with these numbers. */
export const numbered = (...numbers: number[]) =>
  rss(numbers.map((n) => `<guid>id-${n}</guid><title>Item ${n}</title><link>/${n}</link>`))

/** A site whose feed is `body`, which it does not send to whoever has it (RFC 9110, 13.1.2). */
export async function startFeed(body: string | Buffer) {
  const feed = { body, status: 200, headers: {}, answered: [] as number[] }
  const serve = (request, response) => {
    const etag = `"${createHash('md5').update(feed.body).digest('hex')}"`
    const isSame = feed.status === 200 && request.headers['if-none-match'] === etag
    feed.answered.push(isSame ? 304 : feed.status)
    response.writeHead(isSame ? 304 : feed.status, { etag, ...feed.headers })
    response.end(isSame ? undefined : feed.body)
  }
  const site = await startSite({ '/feed': serve, '/mirror': serve })
  return Object.assign(feed, { origin: site.url, url: `${site.url}/feed` })
}
