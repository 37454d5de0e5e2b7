/** Why a call did not run, for people. The error's own message is worded for the model. */
export type CallProblem =
  | 'permission'
  | 'not-granted'
  | 'not-allowed'
  | 'not-confirmed'
  | 'no-person'
  | 'address'
  | 'limit'
  | 'ended'
  | 'unavailable'
  | 'unknown-tool'
  | 'malformed'
  | 'bad-input'

/** A tool ran and failed. The message is for the model or the script: it gives the next step. */
export class ToolError extends Error {
  override name = 'ToolError'
}

/** The gate did not let a call through. In the sandbox this rejects, where a failure resolves. */
export class Refusal extends Error {
  override name = 'Refusal'

  constructor(
    message: string,
    readonly problem?: CallProblem,
  ) {
    super(message)
  }
}
