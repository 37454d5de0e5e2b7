import type { Context, Element, Session } from 'koishi'
import { isFromBot } from '../bots'
import type { Caller } from '../channel'
import type { Engine } from '../engine'
import { maySettle, type Pending } from '../permissions/confirmations'
import { channelOf } from './session'
import { plainText } from './words'

const ANSWER = /^\/?(?:(yes|确认|同意)|no|取消|拒绝)\s*(\d{4})?[.!。]?$/i

/** Takes answers to confirmations out of the chat. They never reach the model, nor come from it. */
export function serveAnswers(ctx: Context, engine: Engine): void {
  ctx.on('attach', (session) => {
    const open = engine.services.confirmations.in(channelOf(session))
    if (open.length === 0 || isFromBot(session)) return
    const match = ANSWER.exec(plainText(session.stripped.content).normalize('NFKC'))
    // A "yes" that mentions someone else is said to them.
    if (!match || (session.stripped.hasAt && !session.stripped.appel)) return

    const [, yes, code] = match
    const caller = engine.members.callerOf(session)
    const reply = code
      ? answerByCode(
          session,
          caller,
          open.find((pending) => pending.code === code),
          Boolean(yes),
        )
      : answerBare(session, caller, open, Boolean(yes))
    if (reply) session.response = async () => reply
  })
}

function answerByCode(
  session: Session,
  caller: Caller,
  pending: Pending | undefined,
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
  open: Pending[],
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
function mayAnswer(pending: Pending, caller: Caller, isYes: boolean): boolean {
  return maySettle(pending, caller) || (!isYes && caller.id === pending.turn.caller?.id)
}

function settle(pending: Pending, by: Caller, isYes: boolean): Element[] {
  pending.settle({ outcome: isYes ? 'approved' : 'declined', by })
  return []
}
