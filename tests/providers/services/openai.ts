import { error } from '../protocols/chat-completions'
import { encryptedFor, responses } from '../protocols/responses'
import { hasType, type Node, schemaFault } from '../schemas'
import type { Json, Request, Rule, Service } from '../service'
import { checkSchema, openaiChat } from './openai-chat'

const invalid = (message: string, code: string | null = null, status = 400) =>
  error(status, message, { type: 'invalid_request_error', code })

const itemsOf = ({ body }: Request, ...types: string[]): Json[] =>
  body.input.filter(({ type }) => types.includes(type))

// vercel/ai#7543; openai/openai-agents-python#919
const nothingIsStored: Rule = (request) => {
  const lost = itemsOf(request, 'reasoning', 'item_reference').find((it) => !it.encrypted_content)
  const words = `Item with id '${lost?.id}' not found. Items are not persisted when \`store\` is set to false. Try again with \`store\` set to true, or remove this item from your input.`
  return lost && request.body.store === false && invalid(words, null, 404)
}

// anomalyco/opencode#5104; Wei-Shaw/sub2api#3138
const ownReasoning: Rule = (request) => {
  const foreign = itemsOf(request, 'reasoning').find(
    ({ encrypted_content: content }) => content && content !== encryptedFor(request),
  )
  const words = `The encrypted content for item ${foreign?.id} could not be verified.`
  return foreign && invalid(words, 'invalid_encrypted_content')
}

// openai/openai-agents-python#673; microsoft/vscode#320060
const callsHaveOutputs: Rule = (request) => {
  const idsOf = (type: string) => itemsOf(request, type).map((item) => item.call_id)
  const [calls, outputs] = [idsOf('function_call'), idsOf('function_call_output')]
  const open = calls.find((id) => !outputs.includes(id))
  if (open) return invalid(`No tool output found for function call ${open}.`)
  const stray = outputs.find((id) => !calls.includes(id))
  return stray && invalid(`No tool call found for function call output with call_id ${stray}.`)
}

const validSchemas: Rule = (request) => {
  const fault = schemaFault(
    request,
    (node) => checkSchema(node) || checkStrictSchema(node, request),
  )
  return !!fault && invalid(fault, 'invalid_function_parameters')
}

// bytedance/trae-agent#173
function checkStrictSchema({ tool, path, schema }: Node, { body }: Request) {
  const context = path.map((key) => `'${key}'`).join(', ')
  const isOpen = hasType(schema, 'object') && schema.additionalProperties !== false
  return (
    isOpen &&
    body.tools.some(({ name, strict }) => name === tool && strict) &&
    `Invalid schema for function '${tool}': In context=(${context}), 'additionalProperties' is required to be supplied and to be false.`
  )
}

/** OpenAI's Responses API, which the host uses for the type `openai`. */
export const openai: Service = {
  ...openaiChat,
  protocol: responses,
  type: 'openai',
  rules: [validSchemas, nothingIsStored, ownReasoning, callsHaveOutputs],
}
