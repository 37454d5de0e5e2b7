import { Schema } from 'koishi'
import type { Channel, ConversationQuery, LedgerQuery, PictureRef } from 'koishi-plugin-agentdir'
import { type Argument, call, natural, optionalText, text } from './call'
import { channel } from './channels'

/** Core checks each of its fields. */
const ledgerQuery: Argument<LedgerQuery> = Schema.object({})
const conversationQuery: Argument<ConversationQuery> = Schema.object({
  channel: Schema.string().required(),
})
const pictureRef: Argument<PictureRef> = Schema.union([
  Schema.object({ turnId: Schema.string().required(), index: Schema.natural().required() }),
  Schema.object({ channel: channel as Schema<Channel>, address: Schema.string().required() }),
]).required()

export const LEDGER_CALLS = {
  ledgerPage: call([ledgerQuery], ({ agentdir, locale }, query) =>
    agentdir.ledger.list(query, locale),
  ),
  ledgerEntry: call([text], ({ agentdir, locale }, id) => agentdir.ledger.get(id, locale)),
  tokenUsage: call([optionalText], ({ agentdir }, agent) =>
    agentdir.ledger.usage(agent ?? undefined),
  ),
  conversationPage: call([conversationQuery], ({ agentdir, locale }, query) =>
    agentdir.ledger.conversation(query, locale),
  ),
  ledgerPicture: call([pictureRef], ({ agentdir }, ref) => agentdir.ledger.picture(ref)),
  spending: call([optionalText, natural], ({ agentdir }, agent, days) =>
    agentdir.ledger.spending({ agent: agent ?? undefined, days }),
  ),
  obstacleToTest: call([text], async ({ agentdir, locale }, id) => ({
    obstacle: await agentdir.ledger.obstacleToTest(id, locale),
  })),
  saveTurnAsTest: call([text, optionalText], ({ agentdir, locale }, id, name) =>
    agentdir.ledger.saveAsTest(id, locale, name ?? undefined),
  ),
}
