import type { FullAnswer, Json, Message, Protocol, Reply, Request, Usage } from '../service'

/** Where one service's answers differ from OpenAI's. */
export interface Dialect {
  /** The field that carries thinking. Without one, thinking is not shown. */
  thinking?: string
  /** Whether the model thinks about this request, even if the test has scripted no thoughts. */
  thinks?(request: Request): boolean
  usage?(usage: Usage): object
  /** Further fields of the tool call at `index`. */
  call?(call: FullAnswer['calls'][number], index: number): object
  /** The finish reason after tool calls in a stream. */
  finishAfterCalls?: string
}

/** An error in OpenAI's form, which most services follow. */
export function error(status: number, message: string, fields: object = {}): Reply {
  return { status, body: { error: { message, ...fields } } }
}

export function plainUsage({ input, output }: Usage) {
  return { prompt_tokens: input, completion_tokens: output, total_tokens: input + output }
}

function detailedUsage(usage: Usage) {
  return { ...plainUsage(usage), prompt_tokens_details: { cached_tokens: usage.cached } }
}

const isSystem = ({ role }) => role === 'system' || role === 'developer'

function partsOf({ content }): Json[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])
}

const textsIn = (message) => partsOf(message).flatMap(({ text }) => (text ? [text] : []))

function parsed(json: string) {
  try {
    return JSON.parse(json)
  } catch {
    return json
  }
}

function readMessage(message): Message {
  const isResult = message.role === 'tool'
  return {
    role: message.role,
    texts: isResult ? [] : textsIn(message),
    images: partsOf(message)
      .filter(({ type }) => type === 'image_url')
      .map(({ image_url }) => {
        const [, mediaType = '', data = ''] = /^data:(.+?);base64,(.*)$/.exec(image_url.url) ?? []
        return { mediaType, data }
      }),
    calls: (message.tool_calls ?? []).map((call) => ({
      id: call.id,
      name: call.function.name,
      input: parsed(call.function.arguments),
    })),
    results: isResult ? [{ id: message.tool_call_id, text: textsIn(message).join('') }] : [],
  }
}

/** A text in two chunks, as no service streams one in a single piece. */
function halves(text = '') {
  const characters = [...text]
  const middle = Math.floor(characters.length / 2)
  return [characters.slice(0, middle).join(''), characters.slice(middle).join('')].filter(Boolean)
}

/** OpenAI's `/chat/completions`. */
export function chatCompletions(dialect: Dialect = {}): Protocol {
  const { thinking, usage = detailedUsage, finishAfterCalls = 'tool_calls' } = dialect
  const head = ({ model }: Request) => ({ id: 'chatcmpl-1', created: 1_700_000_000, model })
  const finishOf = ({ finish, calls }: FullAnswer, afterCalls: string) =>
    finish ?? (calls.length > 0 ? afterCalls : 'stop')
  function thoughtsOf(answer: FullAnswer, request: Request) {
    const thoughts = answer.thinking ?? (dialect.thinks?.(request) ? 'Let me see.' : '')
    return thinking && thoughts ? [{ [thinking]: thoughts }] : []
  }
  const callsOf = ({ calls }: FullAnswer) =>
    calls.map((call, index) => ({
      id: call.id,
      type: 'function',
      function: {
        name: call.name,
        arguments: typeof call.input === 'string' ? call.input : JSON.stringify(call.input),
      },
      ...dialect.call?.(call, index),
    }))

  return {
    keyOf: ({ headers }) => headers.authorization?.replace(/^Bearer /, ''),

    read(incoming) {
      if (incoming.path !== '/chat/completions') return undefined
      const { model, stream = false, messages, tools = [] } = incoming.body
      return {
        ...incoming,
        model,
        stream,
        system: messages.filter(isSystem).flatMap(textsIn).join('\n'),
        messages: messages.filter((message) => !isSystem(message)).map(readMessage),
        tools: tools.map(({ function: { name, description, parameters } }) => ({
          name,
          description,
          schema: parameters,
        })),
      }
    },

    stream(answer, request) {
      const deltas = [
        { role: 'assistant', content: '' },
        ...thoughtsOf(answer, request),
        ...halves(answer.text).map((content) => ({ content })),
        ...callsOf(answer).map((call, index) => ({ tool_calls: [{ index, ...call }] })),
      ]
      const wantsUsage = request.body.stream_options?.include_usage
      return [
        ...deltas.map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
        { choices: [{ index: 0, delta: {}, finish_reason: finishOf(answer, finishAfterCalls) }] },
        ...(wantsUsage ? [{ choices: [], usage: usage(answer.usage) }] : []),
      ]
        .map((chunk) => ({ ...head(request), object: 'chat.completion.chunk', ...chunk }))
        .map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`)
        .concat('data: [DONE]\n\n')
    },

    whole(answer, request) {
      const message = {
        role: 'assistant',
        content: answer.text ?? null,
        ...thoughtsOf(answer, request)[0],
        ...(answer.calls.length > 0 && { tool_calls: callsOf(answer) }),
      }
      return {
        ...head(request),
        object: 'chat.completion',
        choices: [{ index: 0, message, finish_reason: finishOf(answer, 'tool_calls') }],
        usage: usage(answer.usage),
      }
    },

    list: (models) => ({ object: 'list', data: models.map((id) => ({ id, object: 'model' })) }),
  }
}

/** True if a call is not answered by the messages that directly follow it. */
export function hasUnansweredCall({ messages }: Request) {
  return messages.some(({ calls }, at) => {
    const results = messages.slice(at + 1, at + 1 + calls.length).flatMap((next) => next.results)
    return calls.some((call) => !results.some(({ id }) => id === call.id))
  })
}

/** True if a result does not follow the message with its call. */
export function hasStrayResult({ messages }: Request) {
  return messages.some(({ results }, at) => {
    const caller = messages.slice(0, at).findLast(({ role }) => role !== 'tool')
    return results.some((result) => !caller?.calls.some(({ id }) => id === result.id))
  })
}
