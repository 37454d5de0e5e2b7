import { Schema } from 'koishi'
import type { StateQuery } from 'koishi-plugin-agentdir'
import { type Argument, call, flag, paging, text } from './call'

const query = Schema.object({
  ...paging,
  agent: Schema.string().required(),
  search: Schema.string(),
}) as Argument<StateQuery>

/** In a list, since the socket turns a missing argument into `null`, which is a value too. */
const value: Argument<unknown[]> = Schema.array(Schema.any()).required()

/** What agents have stored, and the name that it is known by. */
export const DATA_CALLS = {
  renameAgent: call([text, text], ({ agentdir }, from, to) => agentdir.rename(from, to)),

  listNotes: call([query], ({ agentdir }, query) => agentdir.memory.list(query)),
  correctNote: call([text, text, flag], ({ agentdir }, id, text, important) =>
    agentdir.memory.correct(id, { text, important }),
  ),
  deleteNote: call([text], ({ agentdir }, id) => agentdir.memory.delete(id)),

  listState: call([query], ({ agentdir }, query) => agentdir.state.list(query)),
  correctState: call([text, text, value], ({ agentdir }, id, revision, [value]) =>
    agentdir.state.correct(id, revision, value),
  ),
  deleteState: call([text, text], ({ agentdir }, id, revision) =>
    agentdir.state.delete(id, revision),
  ),

  backupState: call([], ({ backups }) => backups.state()),
  offerBackup: call([], ({ backups, locale }) => backups.offer(locale)),
}
