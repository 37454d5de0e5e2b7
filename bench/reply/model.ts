// A process that answers like OpenAI's streaming API, at once. It repeats the ticket of the last
// message, so that a reply shows which message it belongs to.
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { json } from 'node:stream/consumers'

interface ChatRequest {
  messages: { role: string; content: unknown }[]
  tools?: { function: { name: string } }[]
}

function answerTo({ messages, tools }: ChatRequest) {
  // ChatLuna ends each request with a reminder of its own.
  const { role, content } = messages.findLast((it) => !String(it.content).startsWith('<system>'))!
  if (role === 'tool') return { content: `ticket ${content}` }

  const [, verb, ticket] = /(repeat|double) (\d+)/.exec(JSON.stringify(content)) ?? []
  if (verb !== 'double') return { content: `ticket ${ticket}` }
  const inputs = { value: Number(ticket) }
  const call = tools?.some((tool) => tool.function.name === 'double')
    ? { name: 'double', arguments: JSON.stringify(inputs) }
    : { name: 'runScript', arguments: JSON.stringify({ name: 'double', inputs }) }
  return { tool_calls: [{ index: 0, id: `call-${ticket}`, type: 'function', function: call }] }
}

function eventsFor(request: ChatRequest): string {
  const delta = { role: 'assistant', ...answerTo(request) }
  const chunks = [
    { choices: [{ index: 0, delta }] },
    { choices: [{ index: 0, delta: {}, finish_reason: delta.tool_calls ? 'tool_calls' : 'stop' }] },
    { choices: [], usage: { prompt_tokens: 10, completion_tokens: 2, total_tokens: 12 } },
  ]
  const events = [...chunks.map((chunk) => JSON.stringify(chunk)), '[DONE]']
  return events.map((data) => `data: ${data}\n\n`).join('')
}

const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  void json(request).then((body) => {
    response.setHeader('content-type', 'text/event-stream')
    response.end(eventsFor(body as ChatRequest))
  })
})
server.listen({ host: '127.0.0.1', port: 0, backlog: 2048 }, () => {
  process.send!(`http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`)
})
process.on('disconnect', () => process.exit())
