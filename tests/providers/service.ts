import type { IncomingHttpHeaders } from 'node:http'
import type { ProviderConfig } from 'koishi-plugin-agentdir-host'

/** Whatever was sent, which it is the rules' job to check. */
export type Json = ReturnType<typeof JSON.parse>

export interface Message {
  role: 'user' | 'assistant' | 'tool'
  texts: string[]
  /** `data` is in base64. */
  images: { mediaType: string; data: string }[]
  calls: { id: string; name: string; input: Json }[]
  results: { id: string; text: string }[]
}

/** An HTTP request as it came. */
export interface Incoming {
  /** What follows the service's `basePath`, with the query. */
  path: string
  headers: IncomingHttpHeaders
  body: Json
}

/** A request for an answer, in one form for all protocols. */
export interface Request extends Incoming {
  model: string
  stream: boolean
  system: string
  messages: Message[]
  tools: { name: string; description?: string; schema: Json }[]
}

/** `input` counts all of the input, cached or not. */
export interface Usage {
  input: number
  output: number
  cached: number
  cacheWritten?: number
}

/** What the model says. */
export interface Answer {
  text?: string
  thinking?: string
  /** An `input` that is a string is sent as it is, so that it can be broken JSON. */
  calls?: { name: string; input?: unknown; id?: string }[]
  /** In the service's own words. By default, what it says after a text or after calls. */
  finish?: string
  usage?: Partial<Usage>
  /**
   * `cut` ends the stream in the middle of a chunk, and `reset` drops the connection there. `hang`
   * sends no more from there on. `unstreamed` answers in one piece, whatever was asked for.
   */
  fault?: 'cut' | 'reset' | 'hang' | 'unstreamed'
}

/** An answer with all that a protocol needs to send it. */
export interface FullAnswer extends Answer {
  calls: { name: string; input: unknown; id: string }[]
  usage: Usage
}

/** An HTTP response, sent as it is. A `body` that is no string is sent as JSON. */
export interface Reply {
  status: number
  headers?: Record<string, string>
  body: unknown
}

/** How a stand-in is set up. A test may change these while it runs. */
export interface Options {
  model: string
  /** The keys that work. */
  keys: string[]
  keysWithoutBalance: string[]
  /** Words that the service's moderation refuses, wherever they stand in a request. */
  moderated: string[]
  contextTokens: number
}

/** What a running stand-in knows. */
export interface State {
  options: Options
  /** The requests that it has answered, oldest first. */
  answered: { request: Request; answer: FullAnswer }[]
}

/** Gives the service's refusal of a request that breaks the rule. */
export type Rule = (request: Request, state: State) => Reply | undefined | false

export type ErrorName = 'key' | 'balance' | 'model' | 'moderated' | 'overflow' | 'rateLimit'

/** A wire format, which several services may share. */
export interface Protocol {
  keyOf(incoming: Incoming): string | undefined
  /** Gives nothing for a path that is not the one for answers. */
  read(incoming: Incoming): Request | undefined
  /** The events of a stream, each with its blank line. */
  stream(answer: FullAnswer, request: Request, state: State): string[]
  whole(answer: FullAnswer, request: Request, state: State): object
  /** The body of `GET /models`. */
  list(models: string[]): object
}

/** What sets one service apart. */
export interface Service {
  protocol: Protocol
  /** The `type` under which an operator would add it to the host. */
  type: ProviderConfig['type']
  /** The path of its `baseURL`. */
  basePath: string
  /** The first is the default. */
  models: string[]
  contextTokens?: number
  /** Its own words for each of these. It makes no check for which it has none. */
  errors: Partial<Record<ErrorName, (request: Request, state: State) => Reply>>
  rules: Rule[]
  /** What it answers on a path that it does not have. By default, a bare 404. */
  elsewhere?: Reply
  /** The bodies that it answers `GET` with, by paths that need not be under `basePath`. */
  pages?: Record<string, (state: State) => object>
  /** What the model gets to see of a request, if that is not all of it. */
  seen?(request: Request, state: State): Request
  /** By default, the longest start that it shares with an earlier request counts as cached. */
  usage?(request: Request, state: State): Partial<Usage>
}

/** All the text of a request's messages, of one role or of all. Tools' results count as text. */
export function textsOf({ messages }: Request, role?: Message['role']) {
  return messages
    .filter((message) => !role || message.role === role)
    .map(({ texts, results }) => [...results.map(({ text }) => text), ...texts].join(''))
}

export const imagesOf = ({ messages }: Request) => messages.flatMap(({ images }) => images)

export const resultsOf = ({ messages }: Request) => messages.flatMap(({ results }) => results)

/** A request as one text, in the order in which a model reads it. */
export function promptOf({ tools, system, messages }: Request) {
  const parts = messages.map(({ images, ...rest }) => ({ ...rest, images: images.length }))
  return [tools, system, ...parts].map((part) => JSON.stringify(part)).join('\n')
}

/** No service's tokenizer, but near enough to all: a token is four bytes. */
export const tokensIn = (text: string) => Math.ceil(Buffer.byteLength(text) / 4)
