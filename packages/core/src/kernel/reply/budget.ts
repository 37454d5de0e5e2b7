import type { Tokens } from '../ledger/records'
import type { Turn } from '../turn/turn'
import type { Account } from '../budget/spend'
import { addTokens } from '../budget/tokens'

/** A turn is charged to whoever started it, or to whom it was handed over. */
function accountOf({ agent, channel, caller }: Turn): Account {
  return { agent, channel, memberId: caller?.id }
}

export function charge(turn: Turn, tokens: Tokens): void {
  turn.tokens = addTokens(turn.tokens, tokens)
  turn.services.spend.charge(accountOf(turn), tokens.charged)
}

/** Whether a cap forbids another model call. The chat is told of each cap once a day. */
export async function refusesForBudget(
  turn: Turn,
  { notify }: { notify: boolean },
): Promise<boolean> {
  const { spend, log } = turn.services
  const account = accountOf(turn)
  const standing = await spend.exhausted(account)
  if (!standing) return false

  if (notify && (await spend.claimNotice(account, standing))) {
    log.warn('over-budget', {
      agent: turn.agent.name,
      channel: turn.channel.channelId,
      ...standing,
    })
    await turn.say(turn.i18n(`over-budget.${standing.scope}`, { name: turn.caller?.name }))
  }
  return true
}
