import { imageTypeOf } from '@agentdir/kit'
import {
  blocksOf,
  contentOf,
  digestOf,
  isThinking,
  messages,
  type Placed,
  prefixOf,
  promptBlocks,
} from '../protocols/messages'
import { type Json, type Reply, type Request, type Rule, type Service, tokensIn } from '../service'

// "The guide" is the folder skills/claude-api/shared/ of anthropics/skills.

function error(status: number, type: string, message: string): Reply {
  return { status, body: { type: 'error', error: { type, message } } }
}

const invalid = (message: string) => error(400, 'invalid_request_error', message)

/** A rule for each block, which gives the words of its refusal. */
function eachBlock(check: (placed: Placed, before: Placed[], request: Request) => Json): Rule {
  return (request) => {
    const blocks = promptBlocks(request.body)
    const words = blocks.map((placed, at) => check(placed, blocks.slice(0, at), request))
    return words.some(Boolean) && invalid(words.find(Boolean))
  }
}

// aliasrobotics/cai#182
const noEmptyText = eachBlock(
  ({ block }) => block.text === '' && 'messages: text content blocks must be non-empty',
)

// cline/cline#8942; anthropics/claude-code#20885
const plainCallIds = eachBlock(({ block, path }, before) => {
  if (block.type !== 'tool_use') return undefined
  if (!/^[\w-]+$/.test(block.id)) {
    return `${path}.tool_use.id: String should match pattern '^[a-zA-Z0-9_-]+$'`
  }
  const isTaken = before.some((other) => other.block.id === block.id)
  return isTaken && `${path}: \`tool_use\` ids must be unique`
})

// anthropics/claude-code#8210; that they come first is quoted in Zoo-Code-Org/Zoo-Code#1705
const resultsFollowCalls: Rule = ({ body }) => {
  for (const [index, message] of body.messages.entries()) {
    const calls = blocksOf(message).filter(({ type }) => type === 'tool_use')
    const next = blocksOf(body.messages[index + 1] ?? {})
    const missing = calls.filter(({ id }) => !next.some((block) => block.tool_use_id === id))
    if (missing.length > 0) {
      return invalid(
        `messages.${index}: \`tool_use\` ids were found without \`tool_result\` blocks immediately after: ${missing.map(({ id }) => id).join(', ')}. Each \`tool_use\` block must have a corresponding \`tool_result\` block in the next message.`,
      )
    }
    if (next.slice(0, calls.length).some(({ type }) => type !== 'tool_result')) {
      return invalid(
        `messages.${index + 1}: Did not find ${calls.length} \`tool_result\` block(s) at the beginning of this message. Messages following \`tool_use\` blocks must begin with a matching number of \`tool_result\` blocks.`,
      )
    }
  }
  return undefined
}

const IMAGE_TYPES = ['image/jpeg', 'image/png', 'image/gif', 'image/webp']
const MAX_IMAGE_BYTES = 5_242_880
const MAX_PIXELS = 8000

/** The longer side of a PNG or GIF. Other formats are not measured. */
function sideOf(bytes: Buffer, type: string) {
  if (type === 'image/png') return Math.max(bytes.readUInt32BE(16), bytes.readUInt32BE(20))
  return type === 'image/gif' ? Math.max(bytes.readUInt16LE(6), bytes.readUInt16LE(8)) : 0
}

// anthropics/claude-code#8184, #19631, #15746 and #4778, in this order
function objectionToImage({ media_type: type, data }: Json) {
  if (!IMAGE_TYPES.includes(type)) {
    return ".media_type: Input should be 'image/jpeg', 'image/png', 'image/gif' or 'image/webp'"
  }
  if (data.length > MAX_IMAGE_BYTES) {
    return `: image exceeds 5 MB maximum: ${data.length} bytes > ${MAX_IMAGE_BYTES} bytes`
  }
  const bytes = Buffer.from(data, 'base64')
  if (imageTypeOf(bytes) !== type) {
    return `.data: Image does not match the provided media type ${type}`
  }
  if (sideOf(bytes, type) <= MAX_PIXELS) return undefined
  return `.data: At least one of the image dimensions exceed max allowed size: ${MAX_PIXELS} pixels`
}

const readableImages = eachBlock(({ block, path }) => {
  const objection = [block, ...blocksOf(block)]
    .filter(({ type, source }) => type === 'image' && source.type === 'base64')
    .map(({ source }) => objectionToImage(source))
    .find(Boolean)
  return objection && `${path}.image.source.base64${objection}`
})

const BINDING_BETA = 'thinking-binding-controls-2026-08-01'
/** @ai-sdk/anthropic's docs, "Thinking Block Binding" */
const BINDS_THINKING = /fable-5-[12]|(?:opus|sonnet)-5-5/

// The option needs its header: anomalyco/opencode#48637.
const bindingNeedsBeta: Rule = ({ body, headers }) =>
  body.thinking?.block_binding &&
  !headers['anthropic-beta']?.includes(BINDING_BETA) &&
  invalid('thinking.block_binding: Extra inputs are not permitted')

// The guide, preserved-thinking-migration/causes.md: a signature records the model, the prefix and
// the thinking block before. Blocks may go from the front or the back, but not from the middle. One
// from another model is dropped without an error. The words are from anomalyco/opencode#48637, and
// diegosouzapw/OmniRoute#2454 has the refusal of another account's signature.
const thinkingInPlace = eachBlock((placed, before, { body, headers, model }) => {
  if (!isThinking(placed)) return undefined
  const { signature = '', thinking } = placed.block
  const [account, author, prefix, predecessor, text] = signature.split('/')
  const words = `${placed.path}: Invalid \`signature\` in \`thinking\` block`
  if (account !== digestOf(String(headers['x-api-key'])) || text !== digestOf(thinking))
    return words
  if (author !== model || !BINDS_THINKING.test(model)) return undefined
  if (body.thinking?.block_binding?.prefix_mismatch_behavior === 'drop_block') return undefined

  const previous = before.findLast(isThinking)?.block.signature
  const follows = !previous || predecessor === digestOf(previous)
  if (follows && prefix === prefixOf(before)) return undefined
  return `${words}. The block is bound to a different conversation. Remove the block, or set \`thinking.block_binding.prefix_mismatch_behavior\` to "drop_block". That setting requires the \`${BINDING_BETA}\` value in the \`anthropic-beta\` header.`
})

// All of the cache is from the guide's prompt-caching.md. Entries do not expire here.
const MAX_BREAKPOINTS = 4
const LOOKBACK_BLOCKS = 20
const TOKENS_PER_IMAGE = 1000

function minCachedTokens(model: string) {
  return /haiku-4-5/.test(model) ? 4096 : /opus-5|fable-5/.test(model) ? 512 : 1024
}

/** `cache_control` on the request itself stands for a breakpoint on its last block. */
function breakpointsOf(body: Json, blocks = promptBlocks(body)) {
  return blocks.flatMap(({ block }, at) =>
    block.cache_control || (body.cache_control && at === blocks.length - 1) ? [at] : [],
  )
}

// The words: tghamm/Anthropic.SDK#50
const fewBreakpoints: Rule = ({ body }) => {
  const { length } = breakpointsOf(body)
  const words = `A maximum of 4 blocks with cache_control may be provided. Found ${length}.`
  return length > MAX_BREAKPOINTS && invalid(words)
}

function measure({ body, model }: Request) {
  const blocks = promptBlocks(body)
  let key = model
  let tokens = 0
  const prefixes = blocks.map((placed) => {
    const { type, text, thinking } = placed.block
    const content = contentOf(placed)
    key = digestOf(key + content)
    tokens += type === 'image' ? TOKENS_PER_IMAGE : tokensIn(text ?? thinking ?? content)
    return { key, tokens }
  })
  const breakpoints = breakpointsOf(body, blocks)
  return {
    tokens,
    writes: breakpoints
      .map((at) => prefixes[at])
      .filter((it) => it.tokens >= minCachedTokens(model)),
    reaches: breakpoints.flatMap((at) => prefixes.slice(0, at + 1).slice(-LOOKBACK_BLOCKS)),
  }
}

const measures = new WeakMap<Request, ReturnType<typeof measure>>()

export const anthropic: Service = {
  protocol: messages,
  type: 'anthropic',
  basePath: '/v1',
  models: ['claude-sonnet-5-5', 'claude-opus-5-5', 'claude-haiku-4-5'],
  contextTokens: 200_000,
  // The guide's error-codes.md has the statuses and types. The words for a key, the balance and an
  // overflow: abi/screenshot-to-code#272; anthropics/claude-code#66297 and #12186
  errors: {
    key: () => error(401, 'authentication_error', 'invalid x-api-key'),
    balance: () => invalid('Your credit balance is too low to access the Anthropic API.'),
    model: ({ model }) => error(404, 'not_found_error', `model: ${model}`),
    overflow: (request, { options }) =>
      invalid(
        `prompt is too long: ${measure(request).tokens} tokens > ${options.contextTokens} maximum`,
      ),
    rateLimit: () => error(429, 'rate_limit_error', 'Rate limited'),
  },
  rules: [
    bindingNeedsBeta,
    noEmptyText,
    plainCallIds,
    resultsFollowCalls,
    readableImages,
    fewBreakpoints,
    thinkingInPlace,
  ],

  usage(request, { answered }) {
    const { tokens, writes, reaches } = measures.set(request, measure(request)).get(request)!
    const entries = answered.flatMap((earlier) => measures.get(earlier.request)?.writes ?? [])
    const keys = new Set(entries.map(({ key }) => key))
    const cached = Math.max(0, ...reaches.filter(({ key }) => keys.has(key)).map((it) => it.tokens))
    const cacheWritten = Math.max(cached, writes.at(-1)?.tokens ?? 0) - cached
    return { input: tokens, cached, cacheWritten }
  },
}

// The guide's prompt-caching.md says that some platforms refuse `cache_control` on the request
// itself. BerriAI/litellm#41203 is of a relay that did not know the header for `block_binding`.
const noNewOptions: Rule = ({ body }) => {
  const field = body.thinking?.block_binding ? 'thinking.block_binding' : 'cache_control'
  const isNew = body.thinking?.block_binding ?? body.cache_control
  return isNew && invalid(`${field}: Extra inputs are not permitted`)
}

/** Claude behind a relay, which also serves it under a name of its own. */
export const anthropicRelay: Service = {
  ...anthropic,
  models: [...anthropic.models, 'sonnet-5-5'],
  rules: [noNewOptions, ...anthropic.rules],
}
