import type { YesImBot } from '@agentdir/host-api'
import { messageOf } from '@agentdir/kit'
import { type Embedder, TextRefused } from '../kernel/turn/host'

const BAD_REQUEST = [400, 413, 422]
/** Local servers say so with HTTP 500. */
const TOO_LONG = /context length|too (?:long|large)/i

/** The AI SDK's errors have a `statusCode`, and those of agentdir-host a `status`. */
function mayLieInTexts(error: unknown): boolean {
  const { statusCode, status = statusCode } = Object(error) as Record<string, number | undefined>
  return BAD_REQUEST.includes(status ?? 0) || TOO_LONG.test(messageOf(error))
}

export function embedderOf(service: YesImBot | undefined): Embedder | undefined {
  const reference = service?.model.getDefaultEmbeddingModelId?.()
  if (!reference) return undefined
  const model = service?.model.resolveEmbedding?.(reference)
  if (typeof model !== 'object') throw new Error(`the host cannot lend its model "${reference}"`)
  return {
    model: model.modelId,
    async embed(values, abortSignal) {
      try {
        const { embeddings, usage } = await model.doEmbed({ values, abortSignal })
        return {
          vectors: embeddings,
          usage: { input: usage?.tokens, output: 0, price: model.price },
        }
      } catch (error) {
        throw mayLieInTexts(error) ? new TextRefused(messageOf(error)) : error
      }
    },
  }
}
