import type { Element, Session } from 'koishi'
import { maySettle, type OpenQuestion } from '../gate/confirmations'
import type { Kernel } from '../kernel'
import { isFromBot } from '../koishi/bots'
import type { Caller, Channel } from '../koishi/channel'
import { plainText } from './script-commands'

const ANSWER = /^\/?(?:(yes|确认|同意)|no|取消|拒绝)\s*(\d{4})?[.!。]?$/i

/** If a message answers a confirmation, settles that and gives the reply, which may be empty. */
export function answerConfirmation(
  { confirmations, members }: Kernel,
  session: Session,
  channel: Channel,
): Element[] | undefined {
  const open = confirmations.in(channel)
  if (open.length === 0 || isFromBot(session)) return undefined
  const match = ANSWER.exec(plainText(session.stripped.content).normalize('NFKC'))
  // A "yes" that mentions someone else is said to them.
  if (!match || (session.stripped.hasAt && !session.stripped.appel)) return undefined

  const [, yes, code] = match
  const caller = members.callerOf(session)
  if (!code) return answerBare(session, caller, open, Boolean(yes))
  const pending = open.find((it) => it.code === code)
  return answerByCode(session, caller, pending, Boolean(yes))
}

function answerByCode(
  session: Session,
  caller: Caller,
  pending: OpenQuestion | undefined,
  isYes: boolean,
): Element[] {
  if (!pending) return []
  if (mayAnswer(pending, caller, isYes)) return settle(pending, caller, isYes)
  // Once each, or a bystander could make the bot flood the group.
  if (pending.refused.has(caller.id)) return []
  pending.refused.add(caller.id)
  return session.i18n('agentdir.confirm.not-yours')
}

/** Nothing when the word is just chat. */
function answerBare(
  session: Session,
  caller: Caller,
  open: OpenQuestion[],
  isYes: boolean,
): Element[] | undefined {
  const quoted = session.quote?.id
  const [pending, ...others] = open.filter(
    (it) =>
      mayAnswer(it, caller, isYes) && (quoted === undefined || it.messageIds.includes(quoted)),
  )
  if (!pending) return undefined
  const mayMeanAnother = others.length > 0 || (isYes && pending.needsCode && quoted === undefined)
  return mayMeanAnother ? session.i18n('agentdir.confirm.which') : settle(pending, caller, isYes)
}

/** Whoever asked can always withdraw. */
function mayAnswer(pending: OpenQuestion, caller: Caller, isYes: boolean): boolean {
  return maySettle(pending, caller) || (!isYes && caller.id === pending.turn.caller?.id)
}

function settle(pending: OpenQuestion, by: Caller, isYes: boolean): Element[] {
  pending.settle({ outcome: isYes ? 'approved' : 'declined', by })
  return []
}
