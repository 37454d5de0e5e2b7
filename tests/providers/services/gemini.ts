import { eventOf, generateContent, signatureFor } from '../protocols/generate-content'
import {
  imagesOf,
  type Json,
  promptOf,
  type Reply,
  type Rule,
  type Service,
  tokensIn,
} from '../service'

function error(code: number, status: string, message: string): Reply {
  return { status: code, body: { error: { code, message, status } } }
}

const invalid = (message: string) => error(400, 'INVALID_ARGUMENT', message)

const partsWith = (content: Json, field: string): Json[] =>
  (content?.parts ?? []).filter((part) => field in part)

// google-gemini/gemini-cli#26486 and #17208
const callsInOrder: Rule = ({ body: { contents } }) => {
  for (const [index, content] of contents.entries()) {
    const { length } = partsWith(content, 'functionCall')
    if (length > 0 && contents[index - 1]?.role !== 'user') {
      return invalid(
        'Please ensure that function call turn comes immediately after a user turn or after a function response turn.',
      )
    }
    if (length !== partsWith(contents[index + 1], 'functionResponse').length) {
      return invalid(
        'Please ensure that the number of function response parts is equal to the number of function call parts of the function call turn.',
      )
    }
  }
  return undefined
}

/** Stands for a signature that is not at hand: @ai-sdk/google, convert-to-google-generative-ai-messages.ts */
const NO_SIGNATURE = 'skip_thought_signature_validator'

// ai.google.dev/gemini-api/docs/thought-signatures; the words: erain/glue, release v1.8.0.
// Only the turn under way is checked: docs.apiyi.com/en/faq/gemini-thought-signature-missing
const callsAreSigned: Rule = ({ body: { contents }, model }) => {
  const start = contents.findLastIndex(
    (content) => content.role === 'user' && partsWith(content, 'text').length > 0,
  )
  const isUnsigned = contents
    .slice(start + 1)
    .flatMap((content) => partsWith(content, 'functionCall').slice(0, 1))
    .some(({ thoughtSignature }) => !thoughtSignature)
  return (
    isUnsigned &&
    !model.startsWith('gemini-2') &&
    invalid('Function call is missing a thought_signature in functionCall parts.')
  )
}

// google-gemini/gemini-cli#13467; Wei-Shaw/sub2api#393
const ownSignatures: Rule = (request) =>
  request.body.contents
    .flatMap((content) => partsWith(content, 'thoughtSignature'))
    .some((part) => ![NO_SIGNATURE, signatureFor(request)].includes(part.thoughtSignature)) &&
  invalid('Corrupted thought signature.')

// nanbingxyz/5ire#42; zed-industries/zed#44875; TableProApp/TablePro#1276; decolua/9router#380
function objectionToSchema(schema: Json, path: string): string | undefined {
  const unknown = ['additionalProperties', 'const'].find((name) => name in schema)
  if (unknown) {
    return `Invalid JSON payload received. Unknown name "${unknown}" at '${path}': Cannot find field.`
  }
  if (Array.isArray(schema.type)) {
    return `Invalid JSON payload received. Unknown name "type" at '${path}': Proto field is not repeating, cannot start list.`
  }
  if (schema.enum && schema.type?.toLowerCase() !== 'string') {
    return `${path}.enum: only allowed for STRING type`
  }
  const { properties = {}, anyOf = [], items } = schema
  return [
    ...Object.values(properties).map((inner, at) => [inner, `properties[${at}].value`]),
    ...anyOf.map((inner, at) => [inner, `any_of[${at}]`]),
    ...(items ? [[items, 'items']] : []),
  ]
    .map(([inner, name]) => objectionToSchema(inner, `${path}.${name}`))
    .find(Boolean)
}

const schemaSubset: Rule = ({ body }) => {
  const objection = (body.tools?.[0]?.functionDeclarations ?? [])
    .map(({ parameters = {} }, at) =>
      objectionToSchema(parameters, `tools[0].function_declarations[${at}].parameters`),
    )
    .find(Boolean)
  return objection && invalid(objection)
}

// The list: EvanZhouDev/gemini-ai#3. GIF: microsoft/vscode#286628; Mai-with-u/MaiBot#1435
const knownImages: Rule = (request) => {
  const refused = imagesOf(request).find(({ mediaType }) =>
    /^image\/(?!(?:png|jpeg|webp|heic|heif)$)/.test(mediaType),
  )
  return refused && invalid(`Unsupported MIME type: ${refused.mediaType}`)
}

/** Gemini's own API. An answer that it withholds is the step `{ finish: 'SAFETY' }`. */
export const gemini: Service = {
  protocol: generateContent,
  type: 'google',
  basePath: '/v1beta',
  models: ['gemini-3-flash-preview', 'gemini-3.1-pro-preview', 'gemini-2.5-flash'],
  contextTokens: 1_048_576,
  // google-gemini/gemini-cli#4690 and #9775; itcon-pty-au/stremio-ai-search#147
  errors: {
    key: () => invalid('API key not valid. Please pass a valid API key.'),
    overflow: (request, { options }) =>
      invalid(
        `The input token count (${tokensIn(promptOf(request))}) exceeds the maximum number of tokens allowed (${options.contextTokens}).`,
      ),
    rateLimit: () =>
      error(
        429,
        'RESOURCE_EXHAUSTED',
        'You exceeded your current quota, please check your plan and billing details.',
      ),
    // A blocked prompt is no HTTP error, but an answer without candidates:
    // ai.google.dev/api/python/google/generativeai/protos/GenerateContentResponse
    moderated({ stream }) {
      const body = { promptFeedback: { blockReason: 'SAFETY' } }
      if (!stream) return { status: 200, body }
      return { status: 200, headers: { 'content-type': 'text/event-stream' }, body: eventOf(body) }
    },
  },
  rules: [schemaSubset, knownImages, callsInOrder, callsAreSigned, ownSignatures],
}
