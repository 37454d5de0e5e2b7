import { Refusal } from '../gate/tool'
import type { Turn } from '../turn'

/** To be awaited before a change. What people do by command always passes. */
export async function assertNotFinished(turn: Turn): Promise<void> {
  if (!turn.agent.collaboration || turn.options.origin === 'command') return
  if (!(await turn.services.collaboration.requests.isFinished(turn))) return
  throw new Refusal(
    'a person has finished the collaboration. Change nothing until there is a new request.',
  )
}
