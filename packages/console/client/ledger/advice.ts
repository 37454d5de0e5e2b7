/** The sentences with which our errors tell a model or a script what to do next. */
const ADVICE =
  /(?<=[.;] )(?:do not (?:retry|try|repeat|run|wait)|answer (?:now|with)|tell them|say (?:so|that)|end the turn)[^.\n]{0,80}\. ?/gi

/** An error as people are shown it: what went wrong, without the orders to the model. */
export function withoutAdvice(error: string): string {
  return error.replace(ADVICE, '').trimEnd()
}
