import { call, text } from './call'

/** More would be slow to send and to show, and says no more about how well it was read. */
const MAX_SHOWN_CHARS = 100_000

export const DOCUMENT_CALLS = {
  listDocuments: call([text], ({ agentdir, locale }, agent) =>
    agentdir.knowledge.list(agent, locale),
  ),
  documentText: call([text, text], async ({ agentdir }, agent, file) => {
    const whole = await agentdir.knowledge.text(agent, file)
    return { text: whole.slice(0, MAX_SHOWN_CHARS), isCut: whole.length > MAX_SHOWN_CHARS }
  }),
  searchDocuments: call([text, text], ({ agentdir }, agent, query) =>
    agentdir.knowledge.search(agent, query),
  ),
}
