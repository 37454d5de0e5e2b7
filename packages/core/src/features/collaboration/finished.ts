import { Refusal } from '../../kernel/gate/tool'
import type { Turn } from '../../kernel/turn/turn'

/** To be awaited before the agent changes something. What people do by hand is not asked about. */
export async function assertNotFinished(turn: Turn): Promise<void> {
  if (!turn.agent.collaboration) return
  if (!(await turn.services.collaboration.requests.isFinished(turn))) return
  throw new Refusal(
    'a person has finished the collaboration. Change nothing until there is a new request.',
  )
}
