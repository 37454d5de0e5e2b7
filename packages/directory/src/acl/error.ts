import type { Problem } from '../diagnostics'
import { type Code, localize } from '../messages'
import type { AclPosition } from './syntax'

/** A mistake in ACL text, with where it is. */
export class AclError extends Error implements AclPosition {
  override readonly name = 'AclError'
  readonly line: number
  readonly column: number

  constructor(
    readonly problem: Problem<Code>,
    { line, column }: AclPosition,
  ) {
    super(`line ${line}, column ${column}: ${localize(problem, 'en-US')}`)
    this.line = line
    this.column = column
  }
}
