import { Schema } from 'koishi'
import type { SaveOptions } from 'koishi-plugin-agentdir'
import { type Argument, call, text } from './call'

const saveOptions: Argument<SaveOptions> = Schema.object({
  revision: Schema.string().required(),
  keepReplaced: Schema.boolean(),
})

export const FILE_CALLS = {
  listFiles: call([text], ({ agentdir, locale }, agent) => agentdir.files.list(agent, locale)),
  readFile: call([text, text], ({ agentdir }, agent, path) => agentdir.files.read(agent, path)),
  saveFile: call([text, text, text, saveOptions], ({ agentdir }, agent, path, content, options) =>
    agentdir.files.save(agent, path, content, options),
  ),
  createFile: call([text, text, text], ({ agentdir }, agent, path, content) =>
    agentdir.files.create(agent, path, content),
  ),
  listVersions: call([text, text], ({ agentdir }, agent, path) =>
    agentdir.files.versions(agent, path),
  ),
  readVersion: call([text, text, text], ({ agentdir }, agent, path, revision) =>
    agentdir.files.readVersion(agent, path, revision),
  ),
  restoreVersion: call([text, text, text], ({ agentdir }, agent, path, revision) =>
    agentdir.files.restoreVersion(agent, path, revision),
  ),
  keepDiscarded: call([text, text, text], ({ agentdir }, agent, path, content) =>
    agentdir.files.keepDiscarded(agent, path, content),
  ),
  createFolder: call([text, text], ({ agentdir }, agent, path) =>
    agentdir.files.createFolder(agent, path),
  ),
  renameFile: call([text, text, text], ({ agentdir }, agent, from, to) =>
    agentdir.files.rename(agent, from, to),
  ),
  removeFile: call([text, text], ({ agentdir }, agent, path) => agentdir.files.remove(agent, path)),
  removeAgent: call([text], ({ agentdir }, agent) => agentdir.files.removeAgent(agent)),
  listTrash: call([], ({ agentdir }) => agentdir.files.trash()),
  restoreFromTrash: call([text], ({ agentdir }, id) => agentdir.files.restore(id)),
}
