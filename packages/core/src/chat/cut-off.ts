import type { Element, Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import { orderIn } from './orders'

/** What a member is told whose message a reload has cut off. Nothing if the plugin stays away. */
export function cutOff(session: Session): Element[] {
  return session.i18n(['agentdir.cut-off', ''])
}

/** Whether a message that nothing has dealt with was plainly meant for the agent. */
export function awaitsAnswer(session: Session, agent: Snapshot): boolean {
  const { response, argv, isDirect, stripped } = session
  if (response || argv?.command) return false
  return isDirect || stripped.appel || Boolean(argv && orderIn(session, agent))
}
