import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'
import { listen } from '../../../tests/support/site'

/** A server on loopback that keeps each request as it came, and answers with `handle`. */
export async function startServer(handle) {
  const requests = []
  const server = createServer(async (incoming, response) => {
    const { url, headers } = incoming
    const request = { url, headers, body: await text(incoming) }
    requests.push(request)
    await handle(request, response)
  })
  return { server, requests, origin: `http://${await listen(server)}` }
}

/** Answers as a careless relay does: with neither a finish reason nor usage. */
export function stream(response, ...deltas) {
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const delta of deltas)
    response.write(`data: ${JSON.stringify({ choices: [{ delta }] })}\n\n`)
  response.end('data: [DONE]\n\n')
}

export function refuse(response, status, message, headers = {}) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(JSON.stringify({ error: { message } }))
}
