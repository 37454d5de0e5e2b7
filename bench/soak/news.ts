import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { senderTo } from '../../tests/support/webhooks'
import { rss } from '../../tests/support/feeds'
import { agentName, AGENTS, HERALDS } from './plan'

const ITEMS_IN_FEED = 20

/** The world outside the chat: a feed for each agent, and a service that calls their webhooks. */
export async function startNews() {
  const items = Array.from({ length: AGENTS }, () => ['<guid>old</guid><title>Old</title>'])
  const fetched = new Set<number>()
  const server = createServer((request, response) => {
    const agent = Number(request.url?.slice(1))
    const etag = `"${items[agent].length}"`
    fetched.add(agent)
    if (request.headers['if-none-match'] === etag) return response.writeHead(304).end()
    response.writeHead(200, { etag }).end(rss(items[agent].slice(0, ITEMS_IN_FEED)))
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    /** What a feed holds at its first fetch is not posted. */
    areFollowed: () => HERALDS.every((agent) => fetched.has(agent)),
    publish(agent: number, text: string) {
      items[agent].unshift(`<guid>${text}</guid><title>${text}</title>`)
    },
    callWebhook: (origin: string, agent: number, text: string) =>
      senderTo(`${origin}/agentdir/webhooks/${agentName(agent)}/git`).deliver({ text }),
    stop: () => server.close().closeAllConnections(),
  }
}

export type News = Awaited<ReturnType<typeof startNews>>
