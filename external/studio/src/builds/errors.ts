import { type Facts, Refusal } from '../shared/refusal'

/** `code` names its text among the locales' `errors`. */
export class BuildError extends Refusal {
  constructor(code: string, message: string, facts?: Facts) {
    super(message, `studio.builds.errors.${code}`, facts)
  }
}

/** A wrong argument. Koishi checks those of commands, so a member can only get a box wrong. */
export const invalid = (message: string): BuildError => new BuildError('invalid', message)
