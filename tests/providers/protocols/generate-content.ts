import type { FullAnswer, Json, Message, Protocol, Request } from '../service'

/** Only the account that was given a signature can use it. */
export const signatureFor = ({ headers }: Request) =>
  btoa(`signed for ${headers['x-goog-api-key']}`)

const fieldsOf = (parts: Json[], name: string) => parts.flatMap((part) => part[name] ?? [])

function readContent({ role, parts }: Json): Message {
  const results = fieldsOf(parts, 'functionResponse').map(({ id, name, response }) => {
    const { content = response } = response
    return { id: id ?? name, text: typeof content === 'string' ? content : JSON.stringify(content) }
  })
  return {
    role: role === 'model' ? 'assistant' : results.length > 0 ? 'tool' : 'user',
    texts: fieldsOf(
      parts.filter(({ thought }) => !thought),
      'text',
    ),
    images: fieldsOf(parts, 'inlineData').map(({ mimeType, data }) => ({
      mediaType: mimeType,
      data,
    })),
    calls: fieldsOf(parts, 'functionCall').map(({ id, name, args }) => ({
      id: id ?? name,
      name,
      input: args,
    })),
    results,
  }
}

/** The signature is on the first call or, without calls, on the last part. */
function partsOf({ thinking, text, calls }: FullAnswer, request: Request) {
  const parts: Json[] = [
    ...(thinking ? [{ text: thinking, thought: true }] : []),
    ...(text ? [{ text }] : []),
    ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
  ]
  const signed = parts.find(({ functionCall }) => functionCall) ?? parts.at(-1)
  if (signed) signed.thoughtSignature = signatureFor(request)
  return parts
}

function responseOf(parts: Json[], { finish = 'STOP', usage }: FullAnswer) {
  const content = parts.length > 0 ? { role: 'model', parts } : undefined
  return {
    candidates: [{ content, finishReason: finish }],
    usageMetadata: {
      promptTokenCount: usage.input,
      cachedContentTokenCount: usage.cached,
      candidatesTokenCount: usage.output,
      totalTokenCount: usage.input + usage.output,
    },
  }
}

export const eventOf = (response: object) => `data: ${JSON.stringify(response)}\n\n`

/** Gemini's `/models/{model}:generateContent`, and its stream. */
export const generateContent: Protocol = {
  keyOf: ({ headers }) => headers['x-goog-api-key'] as string | undefined,

  read(incoming) {
    const [, model, method] =
      /^\/models\/(.+):(generateContent|streamGenerateContent)/.exec(incoming.path) ?? []
    if (!model) return undefined
    const { systemInstruction, contents, tools = [] } = incoming.body
    return {
      ...incoming,
      model,
      stream: method === 'streamGenerateContent',
      system: fieldsOf(systemInstruction?.parts ?? [], 'text').join('\n'),
      messages: contents.map(readContent),
      tools: fieldsOf(tools, 'functionDeclarations').map((tool) => ({
        name: tool.name,
        description: tool.description,
        schema: tool.parameters ?? tool.parametersJsonSchema,
      })),
    }
  },

  stream(answer, request) {
    const parts = partsOf(answer, request)
    const early = parts.slice(0, -1).map((part) => ({
      candidates: [{ content: { role: 'model', parts: [part] } }],
    }))
    return [...early, responseOf(parts.slice(-1), answer)].map(eventOf)
  },

  whole: (answer, request) => responseOf(partsOf(answer, request), answer),

  list: (models) => ({
    models: models.map((id) => ({
      name: `models/${id}`,
      supportedGenerationMethods: ['generateContent'],
    })),
  }),
}
