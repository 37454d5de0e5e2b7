import type { ModelHealth } from '@agentdir/host-api'
import type { FailureKind, ModelError } from './failure'
import { Keys } from './keys'
import { localize, type Problem, problemOf, type SettingError } from './problems'

/** These last until somebody mends a setting or an account. */
const LOCKOUTS: FailureKind[] = ['balance', 'key', 'model', 'address']
/** Any member can bring these about, so they say nothing of the model. */
const PROVOKED: FailureKind[] = ['moderated', 'censored', 'markup']
/** These may lie in one request, or in a setting that spoils them all. */
const BAD_REQUESTS: FailureKind[] = ['rejected', 'overflow', 'image', 'no-tools']

export const isLockout = ({ kind }: ModelError): boolean => LOCKOUTS.includes(kind)

/** How many requests in a row must fail so before the model counts as down. */
function patienceWith(error: ModelError): number {
  if (isLockout(error)) return 1
  return BAD_REQUESTS.includes(error.kind) ? 5 : 3
}

/** How one model has fared since the host was loaded. */
export class Health {
  readonly keys: Keys
  /** The first of our settings that names it. */
  namedIn?: string
  /** The refusals since its last answer, once no key was left, and the latest of them. */
  refusals?: { count: number; last: ModelError }
  private lastSuccess?: number
  private lastFailure?: Problem & { at: number }
  private warning?: Problem
  private isFailing = false
  private isDown = false
  /** Requests in a row that neither it nor a fallback answered. */
  private unanswered = 0

  constructor(
    readonly name: { fullId: string; modelId?: string },
    keys = [''],
    private readonly onChange = (): void => undefined,
  ) {
    this.keys = new Keys(keys)
  }

  succeeded(): void {
    const isNews = this.isFailing || this.isDown || this.lastSuccess === undefined
    this.lastSuccess = Date.now()
    this.refusals = undefined
    this.isFailing = this.isDown = false
    this.unanswered = 0
    if (isNews) this.onChange()
  }

  failed(error: ModelError): void {
    if (isLockout(error) && this.keys.restUntil) {
      this.refusals = { count: (this.refusals?.count ?? 0) + 1, last: error }
    }
    this.lastFailure = { ...problemOf(error, this.name.modelId), at: Date.now() }
    this.isFailing ||= !PROVOKED.includes(error.kind)
    this.onChange()
  }

  /** It cannot even be called. */
  misconfigured(error: SettingError, isNeeded: boolean): void {
    this.isDown ||= isNeeded
    this.failed(error)
  }

  /** A fallback has answered in its place. */
  stoodInFor(): void {
    this.unanswered = 0
    this.setDown(false)
  }

  /** Nothing has answered a request for it. `errors` has one for each model that was asked. */
  leftUnanswered(errors: ModelError[]): void {
    if (errors.some(({ kind }) => PROVOKED.includes(kind))) return
    if (++this.unanswered >= Math.max(...errors.map(patienceWith))) this.setDown(true)
  }

  /** Notes what is wrong although the model answers. Gives whether that is news. */
  warn(problem: Problem): boolean {
    if (this.warning?.cause === problem.cause) return false
    this.warning = problem
    this.onChange()
    return true
  }

  report(locale?: string): ModelHealth {
    const { lastSuccess, lastFailure, warning, keys } = this
    return {
      model: this.name.fullId,
      state: this.state,
      ...(this.namedIn && { namedIn: this.namedIn }),
      lastSuccess,
      lastFailure: lastFailure && { ...localize(lastFailure, locale), at: lastFailure.at },
      warning: warning && localize(warning, locale),
      restsUntil: keys.restUntil,
      restingKeys: keys.resting.map(({ number, restsUntil }) => ({ number, until: restsUntil })),
    }
  }

  private get state(): ModelHealth['state'] {
    if (this.isDown) return 'down'
    if (this.isFailing) return 'failing'
    return this.lastSuccess === undefined ? 'untried' : 'working'
  }

  private setDown(isDown: boolean): void {
    if (this.isDown === isDown) return
    this.isDown = isDown
    this.onChange()
  }
}
