export type Facts = Record<string, string | number>

/**
 * A request that the studio turns down, as opposed to a fault. The message tells a model what to do
 * next. `key` and `facts` make the text for a member; a mistake that only code can make has none.
 * It is no `SessionError`, so that the worker thread need not load Koishi.
 */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly key?: string,
    readonly facts: Facts = {},
  ) {
    super(message)
  }
}

/** Has a refusal say where in the input it comes from. Any other error stays as it is. */
export function placed(error: unknown, place: string | undefined): unknown {
  if (!(error instanceof Refusal) || !place) return error
  return new Refusal(`${place}: ${error.message}`, error.key, error.facts)
}
