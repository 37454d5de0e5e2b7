import type { Usage } from '@agentdir/host-api'
import { costOf, overheadOf, tokensIn } from '../messages/tokens'
import type { Profile } from './catalog'
import { ModelError } from './failure'
import type { Problem } from './problems'
import type { ModelRequest } from './stream'

/** No tokenizer needs as little as this share of our estimate for plain text. */
const CUT_SHARE = 0.55
/** Less than this is a relay's placeholder, and not a context that is full. */
const MIN_CUT_TOKENS = 1000

/** The overflow that a server might cut without a word. On this error, the client sends less. */
export function findMisfit(
  request: ModelRequest,
  { maxInputTokens }: Profile,
): ModelError | undefined {
  if (maxInputTokens === undefined) return undefined
  const tokens = overheadOf(request) + costOf(request.messages)
  if (tokens <= maxInputTokens) return undefined
  const reason = `about ${tokens} tokens do not fit: contextSize leaves room for ${maxInputTokens}`
  const error = new ModelError(`model "${request.model.modelId}" was not called: ${reason}`)
  return Object.assign(error, { kind: 'overflow', field: 'contextSize', reason } as const)
}

/** Without images and reasoning, which servers count in their own ways or not at all. */
function textTokens(request: ModelRequest): number {
  const parts = request.messages.flatMap(({ content }): unknown[] =>
    typeof content === 'string'
      ? [content]
      : content.map((part) =>
          part.type === 'text' ? part.text : part.type === 'tool-result' ? part.output : '',
        ),
  )
  return parts.reduce<number>((sum, part) => sum + tokensIn(part), overheadOf(request))
}

/** Whether a server has read far less than it was sent. */
export function findSilentCut(request: ModelRequest, usage: Usage): Problem | undefined {
  const read = usage.inputTokens ?? 0
  if (read < MIN_CUT_TOKENS) return undefined
  const sent = textTokens(request)
  if (read >= sent * CUT_SHARE) return undefined
  return { cause: 'cut', field: 'contextSize', params: { read, sent } }
}
