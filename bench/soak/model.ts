import { once } from 'node:events'
import { createServer, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'
import { text as readText } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Account, Accounts } from './accounts'
import { toolUseFor } from './agents'
import type { Findings } from './findings'
import { isForModel, type Kind, marksIn } from './plan'

const MAX_LATENCY_MS = 40

interface Message {
  role: string
  content: string | null
  tool_calls?: unknown[]
  tool_call_id?: string
}

/** Is shown what the product told the model about a message. */
export interface Inspector {
  checkPrompt(account: Account, prompt: string, request: string): void
  noteCall(account: Account): void
  checkResult(account: Account, result: string): void
}

function chunk(delta: object, finish_reason?: string) {
  const usage = finish_reason && { prompt_tokens: 500, completion_tokens: 20 }
  return `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason }], usage })}\n\n`
}

const beginStream = (response: ServerResponse) =>
  response.writeHead(200, { 'content-type': 'text/event-stream' })

function finish(response: ServerResponse, delta: object) {
  const reason = 'tool_calls' in delta ? 'tool_calls' : 'stop'
  beginStream(response).end(`${chunk(delta)}${chunk({}, reason)}data: [DONE]\n\n`)
}

type Failure = (response: ServerResponse) => unknown

function status(code: number): Failure {
  return (response) => response.writeHead(code).end('{"error":{"message":"planned failure"}}')
}

const HALF = chunk({ content: 'Half an ans' })
const FAILS_ONCE: Partial<Record<Kind, Failure>> = {
  'http-500': status(500),
  'http-429': status(429),
  'dropped-stream': (response) => beginStream(response).write(HALF, () => response.destroy()),
}
const FAILS_ALWAYS: Partial<Record<Kind, Failure>> = {
  'http-503': status(503),
  'http-401': status(401),
  'stalled-start': () => undefined,
  'stalled-stream': (response) => beginStream(response).write(HALF),
}

/** All that counts as the answer is in the first sentence, since bubbles may break off after it. */
function answerTo(questions: Account[], marks: string) {
  const long = questions.find(({ kind }) => kind === 'two-sentences')
  return [
    `Here you are: ${marks}${questions.map(({ id }) => `{r${id}}`).join('')}`,
    long ? `. And {b${long.id}}${marks}` : '',
    questions.some(({ kind }) => kind === 'sticker') ? ' [sticker: wave]' : '',
  ].join('')
}

/**
 * An OpenAI-compatible server that answers all questions since its last answer. It goes by the
 * request, not by what it has said, so a question that is put twice gets two answers.
 */
export async function startModel(accounts: Accounts, findings: Findings, inspector: Inspector) {
  function questionsIn(messages: Message[]): Account[] {
    const last = messages.findLastIndex((it) => it.role === 'assistant' && !it.tool_calls)
    const isGivenUp = ({ answers, apologies, closed }: Account) =>
      answers === 0 && (apologies > 0 || closed)
    return messages
      .slice(last + 1)
      .filter(({ role, content }) => role === 'user' && !content?.startsWith('[summary'))
      .flatMap(({ content }) => marksIn(content ?? '', 'q'))
      .map((id) => accounts.all[id])
      .filter((account) => isForModel(account.kind) && !isGivenUp(account))
  }

  function nextStep(questions: Account[], messages: Message[], marks: string) {
    const resultFor = ({ id }: Account) => messages.find((it) => it.tool_call_id === `call${id}`)
    const calls = questions.flatMap((question) => {
      const use = toolUseFor(question)
      if (!use || resultFor(question)) return []
      inspector.noteCall(question)
      const call = { name: use.name, arguments: JSON.stringify(use.input) }
      return { id: `call${question.id}`, type: 'function', function: call }
    })
    if (calls.length > 0) return { tool_calls: calls.map((call, index) => ({ ...call, index })) }

    for (const question of questions) {
      const result = resultFor(question)
      if (result) inspector.checkResult(question, result.content ?? '')
    }
    return { content: answerTo(questions, marks) }
  }

  async function respond(body: string, response: ServerResponse) {
    const { messages, tools } = JSON.parse(body) as { messages: Message[]; tools?: unknown[] }
    const channel = accounts.checkMarks('a request', body)
    const marks = marksIn(body, 'a')
      .slice(0, 1)
      .map((agent) => `{a${agent}}{c${channel}}`)
      .join('')
    findings.count(tools ? 'model requests: steps' : 'model requests: summaries')
    if (!tools) return finish(response, { content: `They talked. ${marks}` })

    const questions = questionsIn(messages)
    for (const question of questions) {
      if (++question.asked === 1) inspector.checkPrompt(question, messages[0].content ?? '', body)
    }
    await sleep((questions[0]?.id ?? 0) % MAX_LATENCY_MS)

    for (const { kind, asked } of questions) {
      const fail = FAILS_ALWAYS[kind] ?? (asked === 1 && FAILS_ONCE[kind])
      if (!fail) continue
      findings.count(`faults: model, ${kind}`)
      accounts.failing.add(channel)
      return fail(response)
    }
    accounts.failing.delete(channel)
    finish(response, nextStep(questions, messages, marks))
  }

  const server = createServer(async (request, response) => {
    // A reload may cut a request off as it is sent.
    const body = await readText(request).catch(() => findings.count('model requests: cut off'))
    if (body) await respond(body, response)
  })
  // Closing an idle connection could meet a request, and be a failure that nobody planned.
  server.keepAliveTimeout = 0
  await once(server.listen(0, '127.0.0.1'), 'listening')
  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    stop: () => new Promise((resolve) => server.close(resolve)),
  }
}
