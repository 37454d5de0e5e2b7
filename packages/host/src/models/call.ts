import { setTimeout as sleep } from 'node:timers/promises'
import type { Usage } from '@agentdir/host-api'
import { untilAborted, withDeadline } from '@agentdir/kit'
import type { SharedV3Warning } from '@ai-sdk/provider'
import type { ModelAnswer } from './answer'
import type { Models, Profile } from './catalog'
import { findMisfit, learnContextSize } from './context-size'
import { learnOutputLimitField } from './extras'
import { diagnose, ModelError } from './failure'
import { type Health, isLockout } from './health'
import type { Key, Keys } from './keys'
import { withPrice } from './prices'
import { withFittingThoughts } from './signatures'
import { type ModelRequest, stream } from './stream'

const FIRST_RETRY_MS = 300
/** Nobody in a chat waits longer, so a provider that asks for more has failed. */
const MAX_RETRY_MS = 60_000
const TOO_MANY_REQUESTS = 429

const secondsUntil = (time: number): number => Math.ceil((time - Date.now()) / 1000)

/** Repeats the last refusal while a model rests. A single one may have been a slip of a relay. */
function checkAwake({ keys: { restUntil }, refusals }: Health): void {
  if (!restUntil || !refusals || refusals.count < 2) return
  const { kind, field, reason, message } = refusals.last
  const error = new ModelError(`${message}; it rests for another ${secondsUntil(restUntil)} s`)
  throw Object.assign(error, { kind, field, reason })
}

/** Rests a key if the failure is its own. Gives whether it was. */
function restKey(keys: Keys, key: Key, error: ModelError): boolean {
  const isLimited = error.status === TOO_MANY_REQUESTS && keys.hasOtherThan(key)
  if (isLockout(error)) keys.refused(key)
  else if (isLimited) keys.limited(key, error.retryAfterMs)
  else return false
  return true
}

/** Runs one request to a model, with a signal that also aborts at `modelTimeout`. */
export function withinModelTimeout<T>(
  { config: { modelTimeout } }: Models,
  signal: AbortSignal,
  request: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  const late = (): Error =>
    new DOMException(`timed out after ${modelTimeout} s (modelTimeout)`, 'TimeoutError')
  return withDeadline({ signal, ms: modelTimeout * 1000, late }, request)
}

function attempt(
  models: Models,
  request: ModelRequest,
  profile: Profile,
  signal: AbortSignal,
): Promise<ModelAnswer> {
  const warnOnce = (warning: SharedV3Warning): void => {
    // The other warnings name no setting, and may quote the chat.
    if (warning.type === 'other' || profile.warnedOf.has(warning.feature)) return
    profile.warnedOf.add(warning.feature)
    const { feature, details = 'not supported' } = warning
    models.logger.warn('model "%s", %s: %s', request.model.modelId, feature, details)
  }
  return withFittingThoughts(request, (messages) =>
    withinModelTimeout(models, signal, (limited) =>
      stream({ ...request, messages }, profile, limited, warnOnce),
    ),
  )
}

/** Asks one chat model. */
export async function callModel(
  models: Models,
  request: ModelRequest,
  signal: AbortSignal,
): Promise<ModelAnswer> {
  const profile = models.profileOf(request.model)
  const { health, connection } = profile
  const misfit = findMisfit(request, profile)
  if (misfit) {
    health.failed(misfit)
    throw misfit
  }

  const onWaste = (usage: Usage): void => request.onWaste?.(withPrice(usage, profile.price))
  const answer = await withRetries(models, request, signal, (key) => {
    const model = connection?.withKey(key) ?? request.model
    return attempt(models, { ...request, model, onWaste }, profile, signal)
  })
  await learnContextSize(models, request, answer.usage)
  return { ...answer, usage: withPrice(answer.usage, profile.price) }
}

/** Calls a model when its provider has room, and again with another key or after a wait. */
export async function withRetries<Answer>(
  models: Models,
  request: Pick<ModelRequest, 'model' | 'conversation' | 'isProbe'>,
  signal: AbortSignal,
  call: (key: string) => Promise<Answer>,
): Promise<Answer> {
  const { config, logger } = models
  const { health, connection, queue } = models.profileOf(request.model)
  checkAwake(health)
  const rested = new Set<Key>()
  for (let retries = 0; ;) {
    const key = health.keys.for(request.conversation)
    try {
      const answer = await untilAborted(
        signal,
        queue(() => call(key.value)),
      )
      health.keys.accepted(key)
      // A probe is no answer to anybody, and is meant to be refused. It says nothing of the model.
      if (!request.isProbe) health.succeeded()
      return answer
    } catch (cause) {
      signal.throwIfAborted()
      const error = diagnose(cause, request.model.modelId, connection?.secrets)
      if (connection && learnOutputLimitField(connection.extras, error)) continue
      const rests = restKey(health.keys, key, error)
      if (!request.isProbe || isLockout(error)) health.failed(error)
      if (rests && !rested.has(key)) {
        rested.add(key)
        const seconds = secondsUntil(key.restsUntil)
        logger.warn('%s; key %d rests for %d s', error.message, key.number, seconds)
        if (health.keys.hasOtherThan(key)) continue
      }
      // Spread out, so that channels which failed together do not return together.
      const backoff = FIRST_RETRY_MS * 2 ** retries * (1 + Math.random() / 2)
      const wait = error.retryAfterMs ?? backoff
      const mayPass = error.kind === 'transient' && wait <= MAX_RETRY_MS
      if (!mayPass || retries++ >= config.maxRetries) throw error
      logger.info('%s; trying again in %d ms', error.message, Math.round(wait))
      await sleep(wait, undefined, { signal })
    }
  }
}
