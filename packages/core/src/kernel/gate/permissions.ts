import { isDeepStrictEqual } from 'node:util'
import { Refusal } from './tool'
import type { CallRecord } from '../ledger/records'
import type { Turn } from '../turn/turn'
import type { Approvers } from './confirmations'
import { isAmong, ruleFor } from './rules'

const WHY_NOT = {
  declined: 'was declined',
  expired: 'was not confirmed in time',
  stopped: 'was not confirmed before the turn ended',
  undelivered: 'needs a confirmation that could not be asked for here',
}

/** Refuses a tool that whoever started the turn may not use. */
export function checkPermission(turn: Turn, tool: string): void {
  const { who } = ruleFor(turn, tool)
  if (starterIsAmong(turn, who)) return
  throw new Refusal(
    `whoever asked has no permission for "${tool}". Tell them; do not try another way.`,
  )
}

/** Waits for a person's yes where the call needs one, and refuses without it. */
export async function confirmIfNeeded(
  turn: Turn,
  call: CallRecord,
  input: unknown,
  signal: AbortSignal,
): Promise<void> {
  const approvers = approversFor(turn, call.tool)
  if (!approvers) return
  const question = { turn, tool: call.tool, input, approvers, signal }
  call.approval = await turn.waits.during(turn.services.confirmations.ask(question))
  const { outcome } = call.approval
  if (outcome !== 'approved')
    throw new Refusal(`"${call.tool}" ${WHY_NOT[outcome]}. Do not try again.`)
}

/** A turn that no person started has only what everyone has, and what is given to schedules. */
function starterIsAmong({ caller, channel, options }: Turn, who: readonly string[]): boolean {
  if (caller) return isAmong(who, caller, channel.platform)
  return who.includes('everyone') || (options.origin === 'schedule' && who.includes('schedule'))
}

function approversFor(turn: Turn, tool: string): Approvers | undefined {
  const { caller, joiners, channel } = turn
  const { who, confirm } = ruleFor(turn, tool)
  // If everyone could confirm, the member who talked the agent into a call could also approve it.
  const people = who.filter((entry) => entry !== 'schedule')
  const eligible = people.length === 0 || people.includes('everyone') ? ['admin'] : people
  if (confirm === true) return { who: eligible }

  const hasLesserJoiner = joiners.some((joiner) => !isAmong(who, joiner, channel.platform))
  // A Koishi command runs with all the rights of whoever started the turn.
  const lendsRights = tool === 'command' && !isDeepStrictEqual(turn.leastCaller, caller)
  if (!confirm && !hasLesserJoiner && !lendsRights) return undefined
  return caller ? { who: [`user:${caller.id}`], name: caller.name } : { who: eligible }
}
