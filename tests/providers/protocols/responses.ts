import type { FullAnswer, Json, Message, Protocol, Request, State } from '../service'
import { chatCompletions } from './chat-completions'

/** Only the account that was given reasoning can have it decrypted. */
export const encryptedFor = ({ headers }: Request) => btoa(`encrypted for ${headers.authorization}`)

const isSystem = ({ role }) => role === 'system' || role === 'developer'

function partsOf(content: Json): Json[] {
  return typeof content === 'string' ? [{ text: content }] : (content ?? [])
}

const textsIn = (content: Json) => partsOf(content).flatMap(({ text }) => text ?? [])

function imagesIn(content: Json) {
  return partsOf(content)
    .filter(({ type }) => type === 'input_image')
    .map(({ image_url }) => {
      const [, mediaType = '', data = ''] = /^data:(.+?);base64,(.*)$/.exec(image_url) ?? []
      return { mediaType, data }
    })
}

function readItem(item: Json): Message[] {
  const { type, role, content, call_id: id, name, output } = item
  const empty = { texts: [], images: [], calls: [], results: [] }
  if (type === 'function_call') {
    return [
      { ...empty, role: 'assistant', calls: [{ id, name, input: JSON.parse(item.arguments) }] },
    ]
  }
  if (type === 'function_call_output') {
    const results = [{ id, text: textsIn(output).join('') }]
    return [{ ...empty, role: 'tool', results, images: imagesIn(output) }]
  }
  if (!role || isSystem(item)) return []
  return [{ ...empty, role, texts: textsIn(content), images: imagesIn(content) }]
}

function responseOf(answer: FullAnswer, request: Request, { answered }: State) {
  const { thinking, text, calls, finish, usage } = answer
  const serial = answered.length + 1
  const isWanted = request.body.include?.includes('reasoning.encrypted_content')
  const reasoning = {
    type: 'reasoning',
    id: `rs_${serial}`,
    summary: [],
    encrypted_content: isWanted ? encryptedFor(request) : null,
  }
  const content = [{ type: 'output_text', text, annotations: [] }]
  const output: Json[] = [
    ...(thinking === undefined ? [] : [reasoning]),
    ...(text ? [{ type: 'message', id: `msg_${serial}`, role: 'assistant', content }] : []),
    ...calls.map(({ id, name, input }) => ({
      type: 'function_call',
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: typeof input === 'string' ? input : JSON.stringify(input),
      status: 'completed',
    })),
  ]
  return {
    id: `resp_${serial}`,
    created_at: 1_700_000_000,
    model: request.model,
    status: finish ? 'incomplete' : 'completed',
    incomplete_details: finish ? { reason: finish } : null,
    output,
    usage: {
      input_tokens: usage.input,
      input_tokens_details: { cached_tokens: usage.cached },
      output_tokens: usage.output,
    },
  }
}

function eventsOf(item: Json, index: number) {
  const place = { output_index: index, item_id: item.id }
  const deltas = textsIn(item.content).map((delta) => ({ ...place, delta }))
  return [
    { type: 'response.output_item.added', output_index: index, item },
    ...deltas.map((delta) => ({ type: 'response.output_text.delta', ...delta })),
    { type: 'response.output_item.done', output_index: index, item },
  ]
}

/** OpenAI's `/responses`. A `finish` is the reason why an answer is incomplete. */
export const responses: Protocol = {
  ...chatCompletions(),

  read(incoming) {
    if (incoming.path !== '/responses') return undefined
    const { model, stream = false, input, tools = [] } = incoming.body
    const system = input.filter(isSystem).flatMap(({ content }) => textsIn(content))
    return {
      ...incoming,
      model,
      stream,
      system: system.join('\n'),
      messages: input.flatMap(readItem),
      tools: tools.map(({ name, description, parameters: schema }) => ({
        name,
        description,
        schema,
      })),
    }
  },

  stream(answer, request, state) {
    const response = responseOf(answer, request, state)
    return [
      { type: 'response.created', response: { ...response, status: 'in_progress', output: [] } },
      ...response.output.flatMap(eventsOf),
      { type: `response.${response.status}`, response },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
  },

  whole: responseOf,
}
