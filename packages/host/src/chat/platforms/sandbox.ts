import { randomUUID } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { imageTypeOf, inlineDataOf, MIB } from '@agentdir/kit'
import type {} from '@koishijs/plugin-server'
import { type Bot, type Context, h, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import { layOut } from '../../formatting/layout'
import { type Platform, sendAsIs } from './platform'

const ROUTE = '/agentdir-host/sandbox'
const KEPT_MS = Time.day
const MAX_KEPT_BYTES = 64 * MIB

/** `client` is the socket of the console's page. */
type SandboxBot = Bot & { client?: { request?: IncomingMessage } }

interface Download {
  name: string
  bytes: Buffer
}

/** Gives the function that keeps a file for a while, and returns its path. */
function serveDownloads(ctx: Context): (download: Download) => string {
  const downloads = new LRUCache<string, Download>({
    maxSize: MAX_KEPT_BYTES,
    sizeCalculation: ({ bytes }) => bytes.length + 1,
    ttl: KEPT_MS,
    // The default clock stands still while a laptop sleeps.
    perf: { now: () => Date.now() },
  })

  ctx.server.get(`${ROUTE}/:key`, (koa) => {
    const download = downloads.get(koa.params.key ?? '')
    // This is the console's origin, where a page could read the operator's login.
    koa.set({
      'Content-Security-Policy': "sandbox; default-src 'none'",
      'X-Content-Type-Options': 'nosniff',
      'Cache-Control': 'no-store',
    })
    if (!download) {
      koa.status = 404
      koa.body = koa.message
      return
    }
    koa.attachment(download.name)
    koa.type = imageTypeOf(download.bytes) ?? 'application/octet-stream'
    koa.body = download.bytes
  })

  return (download) => {
    const key = randomUUID()
    downloads.set(key, download)
    if (!downloads.has(key)) throw new Error(`${download.name} is too large for the sandbox`)
    return `${ROUTE}/${key}`
  }
}

/** The page keeps each message whole in the browser's small storage, and shows no file or link. */
function fitToPage(ctx: Context): void {
  const keep = serveDownloads(ctx)
  ctx.on('before-send', (session) => {
    const bot: SandboxBot = session.bot
    if (!bot.platform?.startsWith('sandbox:')) return
    const origin = bot.client?.request?.headers.origin ?? ctx.server.selfUrl

    session.elements = h.transform(session.elements ?? [], {
      // A user's id is their name here.
      at: (attrs) => h('at', { ...attrs, name: attrs.name ?? attrs.id ?? attrs.type }),
      img(attrs) {
        const bytes = inlineDataOf(attrs.src ?? '')
        const type = bytes && imageTypeOf(bytes)
        if (!type) return true
        return h('img', { ...attrs, src: origin + keep({ name: type.replace('/', '.'), bytes }) })
      },
      file({ src = '', title: name = 'file' }) {
        const bytes = inlineDataOf(src)
        if (!bytes && !/^https?:/.test(src)) throw new Error(`the sandbox cannot show ${name}`)
        return h('p', `${name}: ${bytes ? origin + keep({ name, bytes }) : src}`)
      },
    })
  })
}

/** The console's sandbox renders no Markdown. */
export const sandbox: Platform = {
  install: (ctx) => void ctx.inject(['server'], fitToPage),
  layOut: (content, kind) =>
    kind === 'markdown' ? layOut(content, { limit: Infinity, stripsMarkdown: true }) : [content],
  send: sendAsIs,
}
