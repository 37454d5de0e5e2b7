import { type MessageKey, type MessageParams, text } from './messages'

/** Something that the user can put right, so it is shown without a stack trace. */
export class Failure extends Error {
  constructor(key: MessageKey, params?: MessageParams) {
    super(text(key, params))
  }
}

/** Prints a Failure as its message. Anything else is a bug, and keeps its stack. */
export function printError(error: unknown): void {
  console.error(error instanceof Failure ? error.message : error)
}
