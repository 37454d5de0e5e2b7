import type { Usage } from '@agentdir/host-api'
import { overheadOf, sizeOf, tokensIn } from '../messages/tokens'
import { limitsOf, type Models, type Profile } from './catalog'
import { ModelError } from './failure'
import type { Problem } from './problems'
import type { ModelRequest } from './stream'

/** Ollama's default on a small computer. No server is taken to hold less. */
const MIN_CONTEXT_SIZE = 4096
/** No tokenizer needs as little as this share of our estimate for plain text. */
const CUT_SHARE = 0.55
/** Less than this is a relay's placeholder, and not a context that is full. */
const MIN_CUT_TOKENS = 1000
const CHARACTERS_PER_TOKEN = 4
const COUNT_SLACK = 0.1

/** The overflow that a server might cut without a word. On this error, the client sends less. */
export function findMisfit(
  request: ModelRequest,
  { maxInputTokens }: Profile,
): ModelError | undefined {
  if (maxInputTokens === undefined) return undefined
  const tokens = sizeOf(request)
  if (tokens <= maxInputTokens) return undefined
  const reason = `about ${tokens} tokens do not fit: contextSize leaves room for ${maxInputTokens}`
  const error = new ModelError(`model "${request.model.modelId}" was not called: ${reason}`)
  return Object.assign(error, { kind: 'overflow', field: 'contextSize', reason } as const)
}

/** Without images and reasoning, which servers count in their own ways or not at all. */
function textsIn({ messages }: ModelRequest): string[] {
  return messages.flatMap(({ content }) =>
    typeof content === 'string'
      ? content
      : content.flatMap((part) => {
          if (part.type === 'tool-result') return JSON.stringify(part.output)
          return part.type === 'text' ? part.text : []
        }),
  )
}

/**
 * A relay without a tokenizer reports a quarter of the characters, with the tools or without them.
 * For Chinese, that is a third of the truth.
 */
function isCountOfCharacters(request: ModelRequest, read: number): boolean {
  const bare = (request.system + textsIn(request).join('')).length / CHARACTERS_PER_TOKEN
  return (
    read >= bare * (1 - COUNT_SLACK) && read <= (bare + overheadOf(request)) * (1 + COUNT_SLACK)
  )
}

/** Whether a server has read far less than it was sent. */
function findSilentCut(request: ModelRequest, read: number): Problem | undefined {
  if (read < MIN_CUT_TOKENS) return undefined
  const sent = textsIn(request).reduce((sum, text) => sum + tokensIn(text), overheadOf(request))
  if (read >= sent * CUT_SHARE || isCountOfCharacters(request, read)) return undefined
  return { cause: 'cut', field: 'contextSize', params: { read, sent } }
}

/**
 * After an answer, fits the window to a server that drops what it cannot hold. Unlike a `contextSize`
 * that is set, this never keeps a request from being sent.
 */
export async function learnContextSize(
  models: Models,
  request: ModelRequest,
  { inputTokens: read = 0 }: Usage,
): Promise<void> {
  const profile = models.profileOf(request.model)
  const { connection, own } = profile
  if (!connection?.mayCutSilently) return
  profile.mostRead = Math.max(profile.mostRead, read)

  const told = await connection.contextSize?.()
  const cut = told ? undefined : findSilentCut(request, read)
  // Sizes are powers of two, and what is left after a cut is less than the size.
  const guess = Math.max(MIN_CONTEXT_SIZE, 2 ** Math.ceil(Math.log2(profile.mostRead)))
  const size = told ?? (cut && guess)
  if (cut) models.warn(profile, cut)
  if (!size) return

  const { maxContextTokens } = limitsOf(models.config, { ...own, contextSize: size })
  if (maxContextTokens >= profile.maxContextTokens) return
  profile.maxContextTokens = maxContextTokens
  if (told) models.warn(profile, { cause: 'small-context', params: { size } })
}
