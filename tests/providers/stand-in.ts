import { once } from 'node:events'
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text } from 'node:stream/consumers'
import { afterTest } from '../support/cleanup'
import {
  type Answer,
  type ErrorName,
  type FullAnswer,
  type Incoming,
  type Options,
  promptOf,
  type Reply,
  type Request,
  type Service,
  type State,
  tokensIn,
} from './service'

/** `error` answers with the service's own words for that. */
type Outcome = string | Answer | Reply | { error: ErrorName }
export type Step = Outcome | ((request: Request) => Outcome | Promise<Outcome>)

const failure = (status: number, message: string) => ({ status, body: { error: { message } } })
const UNSCRIPTED: Step = failure(400, 'the test scripted no step for this')
const NOT_FOUND: Reply = { status: 404, body: '' }

function send(response: ServerResponse, { status, headers, body }: Reply) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers })
  response.end(typeof body === 'string' ? body : JSON.stringify(body))
}

function sendStream(response: ServerResponse, events: string[], { fault, ...answer }: FullAnswer) {
  response.writeHead(200, { 'content-type': 'text/event-stream' })
  if (!fault) return void response.end(events.join(''))

  // It breaks off in the last event that carries text, so that some of the answer has arrived.
  const ending = answer.text && JSON.stringify(answer.text.slice(-2)).slice(1)
  const last = ending ? events.findIndex((event, at) => at > 0 && event.includes(ending)) : -1
  const at = last < 0 ? Math.floor(events.length / 2) : last
  const before = events.slice(0, at).join('')
  const half = events[at].slice(0, events[at].length / 2)
  if (fault === 'hang') response.write(before)
  else if (fault === 'cut') response.end(before + half)
  else response.write(before + half, () => response.destroy())
}

function sharedStart(one: string, other: string) {
  let length = 0
  while (length < one.length && one[length] === other[length]) length++
  return length
}

function cachedTokens(request: Request, { answered }: State) {
  const prompt = promptOf(request)
  const lengths = answered.map((earlier) => sharedStart(prompt, promptOf(earlier.request)))
  return tokensIn(prompt.slice(0, Math.max(0, ...lengths)))
}

/** Serves `service` on loopback until the test is over. It answers with the steps it was given. */
export async function startStandIn(id: string, service: Service, given: Partial<Options> = {}) {
  const { protocol, errors, basePath } = service
  const options: Options = {
    model: service.models[0],
    keys: ['sk-stand-in-key'],
    keysWithoutBalance: [],
    moderated: [],
    contextTokens: service.contextTokens ?? 128_000,
    ...given,
  }
  const state: State = { options, answered: [] }
  const requests: Request[] = []
  const refusals: (Reply & { request: Incoming })[] = []
  const steps: Step[] = []
  let fallback = UNSCRIPTED
  let calls = 0

  function isKnown(key = '') {
    return options.keys.includes(key) || options.keysWithoutBalance.includes(key)
  }

  function objectionTo(request: Request) {
    const key = protocol.keyOf(request) ?? ''
    const prompt = promptOf(request)
    const unless = (fine: boolean, name: ErrorName) => !fine && errors[name]?.(request, state)
    return (
      unless(isKnown(key), 'key') ||
      unless(!options.keysWithoutBalance.includes(key), 'balance') ||
      unless(service.models.includes(request.model), 'model') ||
      service.rules.map((rule) => rule(request, state)).find(Boolean) ||
      unless(tokensIn(prompt) <= options.contextTokens, 'overflow') ||
      unless(!options.moderated.some((word) => prompt.includes(word)), 'moderated')
    )
  }

  function complete(answer: Answer, request: Request): FullAnswer {
    const usage = {
      input: tokensIn(promptOf(request)),
      output: tokensIn(JSON.stringify([answer.thinking, answer.text, answer.calls])),
      cached: 0,
      ...(service.usage?.(request, state) ?? { cached: cachedTokens(request, state) }),
      ...answer.usage,
    }
    usage.cached = Math.min(usage.cached, usage.input)
    const made = (answer.calls ?? []).map((call) => ({ id: `call_${++calls}`, input: {}, ...call }))
    return { ...answer, calls: made, usage }
  }

  async function answer(request: Request, response: ServerResponse) {
    const step = steps.shift() ?? fallback
    const outcome = typeof step === 'function' ? await step(request) : step
    const said = typeof outcome === 'string' ? { text: outcome } : outcome
    if ('status' in said) return send(response, said)
    if ('error' in said) {
      const error = errors[said.error]
      if (!error) throw new Error(`${id} has no words for the error "${said.error}"`)
      return send(response, error(request, state))
    }
    const full = complete(said, request)
    if (request.stream && full.fault !== 'unstreamed') {
      sendStream(response, protocol.stream(full, request, state), full)
    } else {
      send(response, { status: 200, body: protocol.whole(full, request, state) })
    }
    state.answered.push({ request, answer: full })
  }

  async function handle(message: IncomingMessage, response: ServerResponse) {
    const { url = '', method, headers } = message
    const body = JSON.parse((await text(message)) || 'null')
    const incoming = { path: url.slice(basePath.length), headers, body }
    const isHere = url.startsWith(`${basePath}/`)
    function refuse(request: Incoming, reply: Reply) {
      refusals.push({ ...reply, request })
      send(response, reply)
    }

    const page = method === 'GET' && service.pages?.[url]
    if (page) return send(response, { status: 200, body: page(state) })
    if (isHere && method === 'GET' && /^\/models(\?|$)/.test(incoming.path)) {
      const asked = { ...incoming, model: '', stream: false, system: '', messages: [], tools: [] }
      const objection = !isKnown(protocol.keyOf(incoming)) && errors.key?.(asked, state)
      if (objection) return refuse(incoming, objection)
      return send(response, { status: 200, body: protocol.list(service.models) })
    }
    const request = isHere && method === 'POST' && protocol.read(incoming)
    if (!request) return refuse({ ...incoming, path: url }, service.elsewhere ?? NOT_FOUND)

    const seen = service.seen?.(request, state) ?? request
    requests.push(seen)
    const objection = objectionTo(request)
    return objection ? refuse(seen, objection) : answer(seen, response)
  }

  const faults: unknown[] = []
  const server = createServer((message, response) => {
    handle(message, response).catch((error) => {
      if (!message.complete) return
      faults.push(error)
      send(response, failure(400, `the stand-in failed: ${error}`))
    })
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  afterTest(() => {
    server.close().closeAllConnections()
    if (faults.length > 0) throw faults[0]
  })
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  const baseURL = origin + basePath

  return {
    origin,
    baseURL,
    /** Its entry in the host's `providers`. */
    provider: { id, type: service.type, baseURL, apiKey: options.keys[0] },
    /** The model's name there. */
    model: options.model,
    /** What the host's `chatModel` calls it. */
    chatModel: `${id}:${options.model}`,
    options,
    /** Every request for an answer, refused or not. */
    requests,
    /** What it refused by its own rules. A refused request uses up no step. */
    refusals,
    answered: state.answered,
    /** Queues the next answers, one a request. */
    script: (...next: Step[]) => void steps.push(...next),
    /** Answers every request that has no queued step. */
    otherwise: (step: Step) => void (fallback = step),
  }
}

export type StandIn = Awaited<ReturnType<typeof startStandIn>>
