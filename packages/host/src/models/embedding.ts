import type { EmbeddingModel } from '@agentdir/host-api'
import { withinModelTimeout, withRetries } from './call'
import type { Models } from './catalog'

/** An embedding model with its provider's keys, proxy and queue, and with retries and health. */
export function resolveEmbedding(models: Models, reference: string): EmbeddingModel {
  const { fullId, model } = models.resolveTyped(reference, 'embeddingModel')
  const { connection, price } = models.profileOf(model)
  const withKey = connection?.embeddingWithKey
  if (!withKey) {
    throw new Error(
      `"${fullId}" cannot be the embeddingModel: ` +
        'its provider must be of the type openai, openai-compatible or google',
    )
  }

  return {
    modelId: model.modelId,
    price,
    doEmbed: ({ values, abortSignal: signal = new AbortController().signal }) =>
      withRetries(models, { model }, signal, (key) =>
        withinModelTimeout(models, signal, async (abortSignal) => {
          const { embeddings, usage } = await withKey(key).doEmbed({ values, abortSignal })
          return { embeddings, usage }
        }),
      ),
  }
}
