import { chatCompletions } from '../protocols/chat-completions'
import { type Node, schemaFault } from '../schemas'
import { imagesOf, type Reply, type Request, type Service } from '../service'

// Errors come in an array: TokenRhythm/opensquilla#225
const invalid = (message: string): Reply => ({
  status: 400,
  body: [{ error: { code: 400, message, status: 'INVALID_ARGUMENT' } }],
})

const signatureOf = (callId: string) => btoa(`thoughts before ${callId}`)
// For a call that never had one: github.com/erain/glue/releases/tag/v1.8.0
const NO_SIGNATURE = 'skip_thought_signature_validator'

/**
 * The first call of each step since the last user message must bring its signature back.
 * ai.google.dev/gemini-api/docs/thought-signatures; for this endpoint, securo-finance/securo#884
 */
function checkSignatures({ body: { messages } }: Request) {
  const unsigned = messages
    .slice(messages.findLastIndex(({ role }) => role === 'user') + 1)
    .flatMap((message) => message.tool_calls?.slice(0, 1) ?? [])
    .find(({ id, extra_content }) => {
      const signature = extra_content?.google?.thought_signature
      return signature !== signatureOf(id) && signature !== NO_SIGNATURE
    })
  return (
    unsigned &&
    invalid(
      'Function call is missing a thought_signature in functionCall parts. This is required for ' +
        'tools to work correctly, and missing thought_signature may lead to degraded model ' +
        `performance. Additional data, function call \`default_api:${unsigned.function.name}\` , ` +
        'position 2. Please refer to https://ai.google.dev/gemini-api/docs/thought-signatures ' +
        'for more details.',
    )
  )
}

/** These reports are of Gemini's own API. We found nothing that says this endpoint forgives more. */
function checkSchema({ tool, path, schema }: Node) {
  const at = ['function_declarations', tool, 'parameters', ...path].join('.')
  // nanbingxyz/5ire#218, for this and the next
  if (Array.isArray(schema.type)) {
    return (
      `Invalid JSON payload received. Unknown name "type" at '${at}': ` +
      'Proto field is not repeating, cannot start list.'
    )
  }
  if (schema.enum && schema.type !== 'string') return `${at}.enum: only allowed for STRING type`
  // cline/cline#7339
  if (schema.type === 'array' && !schema.items) return `${at}.items: missing field.`
  // anomalyco/opencode#11889
  const isObject = schema.type === 'object'
  return !isObject && !!schema.properties && `${at}.properties: only allowed for OBJECT type`
}

// EvanZhouDev/gemini-ai#3; microsoft/vscode#286628. The wording is from charmbracelet/crush#995.
export const GEMINI_IMAGES = ['image/png', 'image/jpeg', 'image/webp', 'image/heic', 'image/heif']

/** Gemini's imitation of OpenAI's API. */
export const geminiCompatible: Service = {
  protocol: chatCompletions({
    call: ({ id }, index) =>
      index === 0 ? { extra_content: { google: { thought_signature: signatureOf(id) } } } : {},
    // googleapis/python-genai#2868
    finishAfterCalls: 'stop',
  }),
  type: 'openai-compatible',
  basePath: '/v1beta/openai',
  models: ['gemini-3.6-flash'],
  errors: {
    // can1357/oh-my-pi#449
    key: () => invalid('API key not valid. Please pass a valid API key.'),
  },
  rules: [
    checkSignatures,
    (request) => {
      const image = imagesOf(request).find(({ mediaType }) => !GEMINI_IMAGES.includes(mediaType))
      return image && invalid(`Unsupported MIME type: ${image.mediaType}`)
    },
    (request) => {
      const fault = schemaFault(request, checkSchema)
      return !!fault && invalid(fault)
    },
  ],
}
