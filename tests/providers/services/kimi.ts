import { chatCompletions, error, plainUsage } from '../protocols/chat-completions'
import { type Node, schemaFault } from '../schemas'
import type { Request, Service } from '../service'

const invalid = (message: string) => error(400, message, { type: 'invalid_request_error' })

// On unless it is turned off: anomalyco/models.dev#2294
const thinks = ({ body }: Request) => body.thinking?.type !== 'disabled'

/** From Moonshot's own validator: MoonshotAI/walle, validator.go and keyword_validators.go. */
function objectionTo({ path, schema }: Node) {
  // Seen in can1357/oh-my-pi#5952
  if (typeof schema !== 'object') return `property schema for '${path.at(-1)}' must be an object`
  // Seen in earendil-works/pi#4138
  if (schema.enum && !schema.type) return 'type is not defined'
  // Seen in MoonshotAI/kimi-cli#2531
  if (schema.type && schema.anyOf) {
    return 'when using anyOf, type should be defined in anyOf items instead of the parent schema'
  }
  if (schema.type && schema.$ref) {
    return 'when using $ref, type should be defined in the referenced schema instead of the parent schema'
  }
  // Seen in CommandCodeAI/command-code#594
  const isForeign = !!schema.$ref && schema.$ref !== '#' && !schema.$ref.startsWith('#/$defs/')
  return isForeign && 'references must start with #/$defs/'
}

function checkSchema(node: Node) {
  // 14790897/MiqroForge-Desktop#1165
  if (node.path.length === 0 && node.schema.type !== 'object') {
    return 'tools.function.parameters.type is required and must be "object"'
  }
  const objection = objectionTo(node)
  return (
    objection &&
    'Invalid request: tools.function.parameters is not a valid moonshot flavored json schema, ' +
      `details: <At path '${node.path.join('.') || 'root'}': ${objection}>`
  )
}

/** Moonshot's API. */
export const kimi: Service = {
  protocol: chatCompletions({
    thinking: 'reasoning_content',
    thinks,
    // vercel/ai, packages/moonshotai/src/convert-moonshotai-chat-usage.ts
    usage: (usage) => ({ ...plainUsage(usage), cached_tokens: usage.cached }),
  }),
  type: 'openai-compatible',
  basePath: '/v1',
  models: ['kimi-k2.6', 'kimi-k2.5'],
  errors: {
    // These three from platform.kimi.com/docs/api/errors
    key: () => error(401, 'Invalid Authentication', { type: 'invalid_authentication_error' }),
    moderated: () =>
      error(400, 'The request was rejected because it was considered high risk', {
        type: 'content_filter',
      }),
    overflow: (_, { options }) =>
      invalid(`Your request exceeded model token limit : ${options.contextTokens}`),
    // MoonshotAI/Kimi-K2#5
    balance: () =>
      error(
        403,
        'Your account org-1<ak-1> is not active, organization <org-1> exceeded current quota, ' +
          'please check your plan and billing details',
        { type: 'exceeded_current_quota_error' },
      ),
    // harry0703/MoneyPrinterTurbo#339
    rateLimit: () =>
      error(429, 'Your account request reached max request: 3, please try again after 1 seconds', {
        type: 'rate_limit_reached_error',
      }),
  },
  rules: [
    (request) => {
      const fault = schemaFault(request, checkSchema)
      return !!fault && invalid(fault)
    },
    // MoonshotAI/kimi-cli#2531, which does not give the wording
    ({ tools }) =>
      tools.some(({ name }) => /^\d/.test(name)) && invalid('Invalid request: function name'),
    // continuedev/continue#11600
    (request) => {
      const at = request.body.messages.findIndex(
        (message) => message.tool_calls?.length && message.reasoning_content === undefined,
      )
      const missing = 'reasoning_content is missing in assistant tool call message'
      return (
        thinks(request) && at >= 0 && invalid(`thinking is enabled but ${missing} at index ${at}`)
      )
    },
    // anomalyco/opencode#10811
    (request) =>
      thinks(request) &&
      (request.body.temperature ?? 1) !== 1 &&
      invalid('invalid temperature: only 1 is allowed for this model'),
    // HKUDS/nanobot#3939
    ({ body }) =>
      body.thinking &&
      body.reasoning_effort &&
      invalid("cannot specify both 'thinking' and 'reasoning_effort'"),
  ],
}
