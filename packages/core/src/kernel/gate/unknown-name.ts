import { nearest } from '@agentdir/directory'
import { ToolError } from './tool'

const MAX_LISTED = 30

/** The error for a name that the model got wrong, with the names that it could have meant. */
export function unknownName(kind: string, name: string, known: string[]): ToolError {
  const problem = `there is no ${kind} "${name}".`
  if (known.length === 0) return new ToolError(`${problem} This agent has none.`)

  const guess = nearest(name, known)
  const hint = guess ? ` Did you mean "${guess}"?` : ''
  const more = known.length > MAX_LISTED ? ', …' : ''
  return new ToolError(
    `${problem}${hint} There are: ${known.slice(0, MAX_LISTED).join(', ')}${more}`,
  )
}
