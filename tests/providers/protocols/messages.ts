import { createHash } from 'node:crypto'
import type { FullAnswer, Json, Message, Protocol, Request } from '../service'

export function blocksOf({ content }: Json): Json[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? [])
}

/** All of a request in the order in which the model reads it: tools, system prompt, messages. */
export function promptBlocks({ tools = [], system, messages }: Json) {
  const placed = (blocks: Json[], path: string, role: string) =>
    blocks.map((block, index) => ({ block, role, path: `${path}.${index}` }))
  return [
    ...placed(tools, 'tools', 'tools'),
    ...placed(blocksOf({ content: system }), 'system', 'system'),
    ...(messages as Json[]).flatMap((message, index) =>
      placed(blocksOf(message), `messages.${index}.content`, message.role),
    ),
  ]
}

export type Placed = ReturnType<typeof promptBlocks>[number]

export const isThinking = ({ block }: Placed) => block.type === 'thinking'

/** A block as it is compared with one that was sent before. A breakpoint is no part of it. */
export const contentOf = ({ role, block }: Placed) =>
  JSON.stringify([role, { ...block, cache_control: undefined }])

export const digestOf = (text = '') => createHash('sha256').update(text).digest('hex').slice(0, 16)

export const prefixOf = (blocks: Placed[]) =>
  digestOf(
    blocks
      .filter((placed) => !isThinking(placed))
      .map(contentOf)
      .join(),
  )

/** Holds what a real one does: the account, the model, the prefix, the block before and the text. */
function sign(thinking: string, { body, headers, model }: Request) {
  const blocks = promptBlocks(body)
  const before = digestOf(blocks.findLast(isThinking)?.block.signature)
  const account = digestOf(String(headers['x-api-key']))
  return [account, model, prefixOf(blocks), before, digestOf(thinking)].join('/')
}

function readMessage(message: Json): Message[] {
  const ofType = (blocks: Json[], type: string) => blocks.filter((block) => block.type === type)
  const textsIn = (blocks: Json[]) => ofType(blocks, 'text').map(({ text }) => text)
  const empty = { role: message.role, texts: [], images: [], calls: [], results: [] }
  const imagesIn = (blocks: Json[]) =>
    ofType(blocks, 'image').map(({ source }) => ({
      mediaType: source.media_type,
      data: source.data,
    }))

  const blocks = blocksOf(message)
  if (message.role === 'assistant') {
    const calls = ofType(blocks, 'tool_use').map(({ id, name, input }) => ({ id, name, input }))
    return [{ ...empty, texts: textsIn(blocks), calls }]
  }
  // What other protocols send as several messages is one here.
  return blocks.map((block) => {
    if (block.type !== 'tool_result') {
      return { ...empty, texts: textsIn([block]), images: imagesIn([block]) }
    }
    const results = [{ id: block.tool_use_id, text: textsIn(blocksOf(block)).join('') }]
    return { ...empty, role: 'tool', results, images: imagesIn(blocksOf(block)) }
  })
}

function messageOf({ thinking, text, calls, finish, usage }: FullAnswer, request: Request) {
  const { input, output, cached, cacheWritten = 0 } = usage
  const content: Json[] = [
    ...(thinking === undefined
      ? []
      : [{ type: 'thinking', thinking, signature: sign(thinking, request) }]),
    ...(text ? [{ type: 'text', text }] : []),
    ...calls.map((call) => ({ type: 'tool_use', ...call })),
  ]
  return {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: request.model,
    content,
    stop_reason: finish ?? (calls.length > 0 ? 'tool_use' : 'end_turn'),
    usage: {
      input_tokens: Math.max(0, input - cached - cacheWritten),
      cache_creation_input_tokens: cacheWritten,
      cache_read_input_tokens: cached,
      output_tokens: output,
    },
  }
}

/** A block as it starts, and then its deltas. */
function piecesOf(block: Json): Json[] {
  const { type, text, thinking, signature, input } = block
  if (type === 'text')
    return [
      { type, text: '' },
      { type: 'text_delta', text },
    ]
  if (type === 'thinking') {
    return [
      { type, thinking: '' },
      { type: 'thinking_delta', thinking },
      { type: 'signature_delta', signature },
    ]
  }
  const json = typeof input === 'string' ? input : JSON.stringify(input)
  return [
    { ...block, input: {} },
    { type: 'input_json_delta', partial_json: json },
  ]
}

/** Anthropic's `/messages`. */
export const messages: Protocol = {
  keyOf: ({ headers }) => headers['x-api-key'] as string | undefined,

  read(incoming) {
    if (incoming.path !== '/messages') return undefined
    const { model, stream = false, system, messages, tools = [] } = incoming.body
    return {
      ...incoming,
      model,
      stream,
      system: blocksOf({ content: system })
        .map(({ text }) => text)
        .join('\n'),
      messages: messages.flatMap(readMessage),
      tools: tools.map(({ name, description, input_schema: schema }) => ({
        name,
        description,
        schema,
      })),
    }
  },

  stream(answer, request) {
    const { content, stop_reason, ...message } = messageOf(answer, request)
    return [
      { type: 'message_start', message: { ...message, content: [] } },
      ...content.flatMap((block, index) => {
        const [start, ...deltas] = piecesOf(block)
        return [
          { type: 'content_block_start', index, content_block: start },
          ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
          { type: 'content_block_stop', index },
        ]
      }),
      { type: 'message_delta', delta: { stop_reason }, usage: message.usage },
      { type: 'message_stop' },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
  },

  whole: messageOf,

  list: (models) => ({
    data: models.map((id) => ({ type: 'model', id, display_name: id })),
    has_more: false,
    first_id: models[0],
    last_id: models.at(-1),
  }),
}
