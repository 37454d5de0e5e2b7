import type { Drawing, DrawingFailure, ImageModel, Usage } from '@agentdir/host-api'
import { download, DownloadError, inlineDataOf, messageOf, MIB, readBody } from '@agentdir/kit'
import { APICallError } from '@ai-sdk/provider'
import { withinModelTimeout, withRetries } from './call'
import type { Models } from './catalog'
import { AnswerError, diagnose, isCut, ModelError } from './failure'
import type { Drawn } from './image-requests'
import { withPrice } from './prices'

/** For a service that reports none: about what OpenAI and Google count for a square picture. */
const USUAL_USAGE: Usage = { inputTokens: 0, outputTokens: 1300, estimated: true }
const DOWNLOAD_TIMEOUT_MS = 60_000
/** SiliconFlow says so with the status alone, and OpenAI in other words than for a chat. */
const LEGAL_REASONS = 451
const MODERATED = /moderation_blocked|safety system/i

/** An image model with its provider's keys, proxy and queue, and with retries and health. */
export function resolveImageModel(models: Models, reference: string): ImageModel {
  const { fullId, model } = models.resolveTyped(reference, 'imageModel')
  const { connection, price } = models.profileOf(model)
  const request = connection?.requestImage
  if (!request) {
    throw new Error(
      `"${fullId}" cannot be the imageModel: ` +
        'its provider must be of the type openai, openai-compatible or google',
    )
  }
  const { chat } = models.config
  const privateHosts = [new URL(connection.baseURL).hostname, ...chat.privateHosts]

  const attempt = ({ prompt, signal, onSpend }: Drawing, key: string): Promise<string> =>
    withinModelTimeout(models, signal, async (limited) => {
      const spend = (usage = USUAL_USAGE, pictures = 1): void =>
        onSpend({ ...withPrice(usage, price), pictures })
      // A service finishes and bills a picture that nobody waits for any more.
      const onAbort = (): void => spend()
      limited.addEventListener('abort', onAbort)
      let drawn: Drawn
      try {
        drawn = await request(key, prompt, limited)
      } catch (error) {
        if (isCut(error) && !limited.aborted) spend()
        throw reworded(error)
      } finally {
        limited.removeEventListener('abort', onAbort)
      }
      const { source, usage, isBlocked } = drawn
      if (source || usage) spend(usage, source ? 1 : 0)
      if (source) return source
      throw new AnswerError(isBlocked ? 'censored' : 'rejected', 'the answer has no picture')
    })

  return {
    price,
    async draw(drawing) {
      const { signal, maxBytes } = drawing
      try {
        const source = await withRetries(models, { model }, signal, (key) => attempt(drawing, key))
        // Outside the retries, each of which would pay for another picture.
        const inline = inlineDataOf(source)
        const rules = { maxBytes, privateHosts, timeoutMs: DOWNLOAD_TIMEOUT_MS }
        const reading = inline ? readBody([inline], maxBytes) : download(new URL(source), rules)
        return { bytes: await reading }
      } catch (error) {
        signal.throwIfAborted()
        return failureOf(error, maxBytes)
      }
    },
  }
}

/** Any error here may have the word "image", which in a chat would mean that the model is blind. */
function reworded(error: unknown): unknown {
  if (!APICallError.isInstance(error)) return error
  const { statusCode = 0, responseBody = '' } = error
  const message = `HTTP ${statusCode}: ${responseBody}`
  if (statusCode === LEGAL_REASONS || MODERATED.test(responseBody)) {
    return new AnswerError('moderated', message)
  }
  if (diagnose(error, '').kind !== 'image') return error
  return new AnswerError(statusCode >= 500 ? 'transient' : 'rejected', message)
}

function failureOf(error: unknown, maxBytes: number): DrawingFailure {
  if (error instanceof ModelError) {
    const { kind, message: reason } = error
    if (kind === 'moderated' || kind === 'censored') return { failure: 'moderated', reason }
    return { failure: kind === 'timeout' ? 'late' : 'failed', reason }
  }
  if (error instanceof DownloadError && error.code === 'too-large') {
    return { failure: 'too-large', reason: `it has more than ${maxBytes / MIB} MiB` }
  }
  return { failure: 'failed', reason: `its link cannot be fetched: ${messageOf(error)}` }
}
