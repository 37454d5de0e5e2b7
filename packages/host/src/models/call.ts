import { setTimeout as sleep } from 'node:timers/promises'
import { untilAborted, withDeadline } from '@agentdir/kit'
import type { SharedV3Warning } from '@ai-sdk/provider'
import type { ModelAnswer } from './answer'
import type { Models } from './catalog'
import { diagnose } from './failure'
import { withFittingThoughts } from './signatures'
import { type ModelRequest, stream } from './stream'

const FIRST_RETRY_MS = 300
/** Nobody in a chat waits longer, so a provider that asks for more has failed. */
const MAX_RETRY_MS = 60_000

/** Calls one model when its provider has room, and again after a failure that may pass. */
export async function callModel(
  models: Models,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<ModelAnswer> {
  const { config, logger } = models
  const { modelTimeout, maxRetries } = config
  const profile = models.profileOf(request.model)
  const late = (): Error =>
    new DOMException(`timed out after ${modelTimeout} s (modelTimeout)`, 'TimeoutError')
  const deadline = { signal, ms: modelTimeout * 1000, late }
  const warnOnce = (warning: SharedV3Warning): void => {
    // The other warnings name no setting, and may quote the chat.
    if (warning.type === 'other' || profile.warnedOf.has(warning.feature)) return
    profile.warnedOf.add(warning.feature)
    const { feature, details = 'not supported' } = warning
    logger.warn('model "%s", %s: %s', request.model.modelId, feature, details)
  }
  const attempt = (): Promise<ModelAnswer> =>
    withFittingThoughts(request, (messages) =>
      withDeadline(deadline, (limited) =>
        stream({ ...request, messages }, profile, limited, warnOnce),
      ),
    )

  for (let retries = 0; ; retries++) {
    try {
      return await untilAborted(signal, profile.queue(attempt))
    } catch (cause) {
      signal.throwIfAborted()
      const error = diagnose(cause, request.model.modelId, profile.apiKey)
      // Spread out, so that channels which failed together do not return together.
      const backoff = FIRST_RETRY_MS * 2 ** retries * (1 + Math.random() / 2)
      const wait = error.retryAfterMs ?? backoff
      if (error.kind !== 'transient' || retries >= maxRetries || wait > MAX_RETRY_MS) throw error
      logger.info('%s; trying again in %d ms', error.message, Math.round(wait))
      await sleep(wait, undefined, { signal })
    }
  }
}
