import { Schema } from 'koishi'
import type { LedgerQuery } from 'koishi-plugin-agentdir'
import { type Argument, call, optionalText, text } from './call'

/** Core checks each of its fields. */
const ledgerQuery: Argument<LedgerQuery> = Schema.object({})

export const LEDGER_CALLS = {
  ledgerPage: call([ledgerQuery], ({ agentdir, locale }, query) =>
    agentdir.ledger.list(query, locale),
  ),
  ledgerEntry: call([text], ({ agentdir, locale }, id) => agentdir.ledger.get(id, locale)),
  tokenUsage: call([optionalText], ({ agentdir }, agent) =>
    agentdir.ledger.usage(agent ?? undefined),
  ),
  saveTurnAsTest: call([text], ({ agentdir, locale }, id) =>
    agentdir.ledger.saveAsTest(id, locale),
  ),
}
