import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import {
  type ChatCompletionRequest,
  createServer as createMock,
  type Fixture,
  type FixtureResponse,
  type ServerInstance,
} from '@copilotkit/aimock'
import { afterTest } from './cleanup'

type Answer = string | FixtureResponse
export type Step = Answer | ((request: ChatCompletionRequest) => Answer | Promise<Answer>)

const UNSCRIPTED: Step = { error: { message: 'the test scripted no step for this' }, status: 400 }

/** A step in which the model calls one tool. */
export function callTool(name: string, input: unknown = {}) {
  return { toolCalls: [{ name, arguments: JSON.stringify(input) }] }
}

const fixtures: Fixture[] = []
let mock: Promise<ServerInstance> | undefined

/**
 * Serves `response` on a port of its own until the test is over. All ports lead to one aimock: each
 * leaves an AsyncLocalStorage running, and on Node 20 each of those slows every promise for good.
 */
async function serve(response: Fixture['response']) {
  mock ??= createMock(fixtures, { host: '127.0.0.1', logLevel: 'silent', chunkSize: 1000 })
  const shared = (await mock).server.unref()
  const context = randomUUID()
  const fixture = { match: { context }, response }
  fixtures.push(fixture)

  const server = createServer((incoming, outgoing) => {
    incoming.headers['x-aimock-context'] = context
    shared.emit('request', incoming, outgoing)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterTest(async () => {
    // After an aborted request, fetch opens a spare connection that `close` would wait 4 s for.
    server.close().closeAllConnections()
    await once(server, 'close')
    fixtures.splice(fixtures.indexOf(fixture), 1)
  })
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
}

/**
 * An OpenAI-compatible server on loopback that answers with the steps it was given. With
 * `repliesByTool`, it says its texts through `send_message`, as the newest YesImBot wants.
 */
export async function startModel({ repliesByTool = false } = {}) {
  const steps: Step[] = []
  let fallback = UNSCRIPTED
  const requests: ChatCompletionRequest[] = []

  const baseURL = await serve(async ({ _context, ...request }) => {
    requests.push(request)
    const step = steps.shift() ?? fallback
    const answer = typeof step === 'function' ? await step(request) : step
    if (typeof answer !== 'string') return answer
    return repliesByTool ? callTool('send_message', { messages: [answer] }) : { content: answer }
  })

  return {
    baseURL,
    requests,
    /** Queues the next answers, one a request. */
    script: (...next: Step[]) => void steps.push(...next),
    /** Answers every request that has no queued step. */
    otherwise: (step: Step) => void (fallback = step),
    /** Forgets its steps and requests. */
    reset() {
      steps.length = requests.length = 0
      fallback = UNSCRIPTED
    },
  }
}

export type Model = Awaited<ReturnType<typeof startModel>>

/** The text of a request's messages, of one role or of all. */
export function textsOf(request: ChatCompletionRequest, role?: string) {
  return request.messages
    .filter((message) => !role || message.role === role)
    .map(({ content }) =>
      Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? ''),
    )
}

export function toolsOf(request: ChatCompletionRequest) {
  return Object.fromEntries(
    (request.tools ?? []).map((tool) => [tool.function.name, tool.function]),
  )
}
