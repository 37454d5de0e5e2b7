import { formatAmount } from '@agentdir/kit'
import type { Account, Spend } from '../budget/spend'
import type { Log } from '../koishi/log'
import type { Tokens } from '../ledger/records'
import type { Turn } from '../turn/turn'

/** Holds turns to the daily caps. */
export class TokenBudget {
  constructor(
    private readonly spend: Spend,
    private readonly log: Log,
  ) {}

  charge(turn: Turn, tokens: Tokens): void {
    turn.noteTokens(tokens)
    this.spend.charge(accountOf(turn), tokens.charged, tokens)
  }

  /** For a call that no member asked for, and that is part of no turn. */
  chargeChannel({ agent, channel }: Turn, tokens: Tokens): void {
    this.spend.charge({ agent, channel }, tokens.charged, tokens)
  }

  /** Whether a cap forbids another model call. The log, and with `notify` the chat, hear of it once a day. */
  async refuses(turn: Turn, { notify }: { notify: boolean }): Promise<boolean> {
    const { spend, log } = this
    const account = accountOf(turn)
    const reached = await spend.exhausted(account)
    if (!reached) return false

    if (await spend.claimNotice(account, reached, notify ? 'chat' : 'log')) {
      const { agent, channel, caller } = turn
      const { scope, used, cap, currency } = reached
      const figures = currency
        ? { used: formatAmount(used, currency), cap: formatAmount(cap, currency) }
        : { used, cap }
      const place = { agent: agent.name, channel: channel.channelId, scope }
      log.warn(currency ? 'over-money' : 'over-budget', { ...place, ...figures })
      if (notify) await turn.say(turn.i18n(`over-budget.${scope}`, { name: caller?.name }))
    }
    return true
  }
}

/** A turn is charged to whoever started it, or to whom it was handed over. */
function accountOf({ agent, channel, caller }: Turn): Account & Pick<Turn, 'channel'> {
  return { agent, channel, memberId: caller?.id }
}
