export type Facts = Record<string, string | number>

/** A refusal. The message tells the model what to do next; `code` and `facts` are for the locales. */
export class BuildError extends Error {
  constructor(
    readonly code: string,
    message: string,
    readonly facts: Facts = {},
  ) {
    super(message)
  }
}

/** A wrong argument, which only code can give: a command's arguments are checked by Koishi. */
export const invalid = (message: string): BuildError => new BuildError('invalid', message)
