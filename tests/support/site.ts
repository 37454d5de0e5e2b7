import { once } from 'node:events'
import { createServer, type RequestListener, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { afterTest } from './cleanup'

/** Runs a server on loopback until the test is over. Gives its `host:port`. */
export async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterTest(() => server.close().closeAllConnections())
  return `127.0.0.1:${(server.address() as AddressInfo).port}`
}

export async function freePort() {
  const probe = createServer()
  await once(probe.listen(0, '127.0.0.1'), 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}

/** A web site on loopback. A path that `routes` lacks answers with its own name, as plain text. */
export async function startSite(routes: Record<string, RequestListener> = {}) {
  const asked: string[] = []
  const server = createServer((request, response) => {
    const path = decodeURI(request.url!)
    asked.push(path)
    if (routes[path]) return routes[path](request, response)
    response.writeHead(200, { 'content-type': 'text/plain; charset=utf-8' }).end(`TEXT of ${path}`)
  })
  const host = await listen(server)
  return { host, url: `http://${host}`, asked }
}
