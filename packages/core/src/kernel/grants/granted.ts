import { Refusal } from '../gate/tool'
import { type Request, requestsOf } from './requests'
import type { Turn } from '../turn/turn'

/** The approved requests that cover `what`. With none, throws the Refusal that says why. */
export function requireGrant(
  turn: Turn,
  what: string,
  covers: (request: Request) => boolean,
): Request[] {
  const granted = turn.granted().filter(covers)
  if (granted.length > 0) return granted
  throw new Refusal(
    requestsOf(turn.agent).some(covers)
      ? `${what} is awaiting the operator's approval. Do not retry.`
      : `this agent has not asked for ${what} in agent.acl. Do not retry.`,
  )
}
