import {
  chatCompletions,
  error,
  hasStrayResult,
  hasUnansweredCall,
} from '../protocols/chat-completions'
import { hasType, type Node, schemaFault } from '../schemas'
import type { Request, Service } from '../service'

const invalid = (message: string, code: string | null = null, status = 400) =>
  error(status, message, { type: 'invalid_request_error', code })

const isGpt5 = ({ model }: Request) => model.startsWith('gpt-5')

const NOT_AT_THE_TOP = ['oneOf', 'anyOf', 'allOf', 'enum', 'not']

export function checkSchema({ tool, path, schema }: Node) {
  const start = `Invalid schema for function '${tool}':`
  // nspady/google-calendar-mcp#39
  if (path.length === 0) {
    const names = NOT_AT_THE_TOP.map((keyword) => `'${keyword}'`).join('/')
    const isPlain = schema.type === 'object' && !NOT_AT_THE_TOP.some((keyword) => keyword in schema)
    return (
      !isPlain && `${start} schema must have type 'object' and not have ${names} at the top level.`
    )
  }
  // streamnative/streamnative-mcp-server#26; in a list of types, campfirein/byterover-cli#42
  const context = path.map((key) => `'${key}'`).join(', ')
  const lacksItems = hasType(schema, 'array') && !schema.items
  return lacksItems && `${start} In context=(${context}), array schema missing items.`
}

/** OpenAI's older API, which an operator reaches through `openai-compatible`. */
export const openaiChat: Service = {
  protocol: chatCompletions(),
  type: 'openai-compatible',
  basePath: '/v1',
  models: ['gpt-5-mini', 'gpt-5', 'gpt-4.1'],
  errors: {
    // Both from developers.openai.com/docs/guides/error-codes
    key: () => invalid('Incorrect API key provided', null, 401),
    rateLimit: () => error(429, 'Rate limit reached for requests'),
    // chatanywhere/GPT_API_free#229
    balance: () =>
      error(
        429,
        'You exceeded your current quota, please check your plan and billing details. For more ' +
          'information on this error, read the docs: ' +
          'https://platform.openai.com/docs/guides/error-codes/api-errors.',
        { type: 'insufficient_quota', param: null, code: 'insufficient_quota' },
      ),
    // abi/screenshot-to-code#350
    model: ({ model }) =>
      invalid(
        `The model \`${model}\` does not exist or you do not have access to it.`,
        'model_not_found',
        404,
      ),
  },
  rules: [
    // Dooy/chatgpt-web-midjourney-proxy#650
    (request) =>
      isGpt5(request) &&
      'max_tokens' in request.body &&
      invalid(
        "Unsupported parameter: 'max_tokens' is not supported with this model. " +
          "Use 'max_completion_tokens' instead.",
        'unsupported_parameter',
      ),
    // diffbot/code-gpt-docs#445
    (request) =>
      isGpt5(request) &&
      (request.body.temperature ?? 1) !== 1 &&
      invalid(
        `Unsupported value: 'temperature' does not support ${request.body.temperature} with this ` +
          'model. Only the default (1) value is supported.',
        'unsupported_value',
      ),
    // musistudio/claude-code-router#686
    ({ tools }) =>
      tools.length > 128 &&
      invalid(
        "Invalid 'tools': array too long. Expected an array with maximum length 128, but got an " +
          `array with length ${tools.length} instead.`,
        'array_above_max_length',
      ),
    // aliasrobotics/cai#111
    (request) =>
      hasUnansweredCall(request) &&
      invalid(
        "An assistant message with 'tool_calls' must be followed by tool messages responding to " +
          "each 'tool_call_id'.",
      ),
    // microsoft/promptflow#3130
    (request) =>
      hasStrayResult(request) &&
      invalid(
        "Invalid parameter: messages with role 'tool' must be a response to a preceding message " +
          "with 'tool_calls'.",
      ),
    (request) => {
      const fault = schemaFault(request, checkSchema)
      return !!fault && invalid(fault, 'invalid_function_parameters')
    },
  ],
}
