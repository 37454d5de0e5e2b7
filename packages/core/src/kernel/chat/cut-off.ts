import type { Element, Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import { isFromBot } from '../koishi/bots'
import type { Engine } from '../kernel'
import { orderIn } from './orders'

/** What a member is told whose message a reload has cut off. Nothing if the plugin stays away. */
export function cutOff(session: Session): Element[] {
  return canBeTold(session) ? session.i18n(['agentdir.cut-off', '']) : []
}

/** A stopped app has nothing left to speak with, and a bot might answer the notice. */
export function canBeTold(session: Session): boolean {
  return session.app.lifecycle.isActive && !isFromBot(session)
}

/** Whether a message that nothing has dealt with was plainly meant for the agent. */
export function awaitsAnswer(engine: Engine, session: Session, agent: Snapshot): boolean {
  const { response, argv, isDirect, stripped } = session
  if (response || argv?.command) return false
  if (isDirect || stripped.appel) return !(engine.stopped && engine.host.answersWithoutCore())
  return Boolean(argv && orderIn(session, agent))
}
