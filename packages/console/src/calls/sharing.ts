import { setTimeout as sleep } from 'node:timers/promises'
import { Schema } from 'koishi'
import { Refusal } from '../refusal'
import { type Argument, call, flag, optionalText, text } from './call'

/** The page gives up on an answer after 60 s, and git may take longer. */
const MAX_FETCH_WAIT_MS = 20_000

const installChoice: Argument<{ pick: string; name: string }> = Schema.object({
  pick: Schema.string().required(),
  name: Schema.string().required(),
})

export const SHARING_CALLS = {
  createAgent: call([text, optionalText], async ({ agentdir, locale }, name, zone) => {
    await agentdir.create(name, locale, zone ?? undefined)
  }),
  /** What the install dialog needs before anything is chosen. */
  installSetting: call([], ({ agentdir }) => ({
    limits: agentdir.staging.limits,
    agents: agentdir.list().flatMap(({ snapshot }) => snapshot?.name ?? []),
  })),
  stageUpload: call([text, text], ({ agentdir }, name, base64) =>
    agentdir.staging.add({ name, bytes: Buffer.from(base64, 'base64') }),
  ),
  stageRepository: call([text], ({ agentdir }, url) => agentdir.staging.add(url)),
  /** Null while the source is still being fetched: ask again. */
  stagedItems: call([text], ({ agentdir }, id) =>
    Promise.race([agentdir.staging.items(id), sleep(MAX_FETCH_WAIT_MS, null, { ref: false })]),
  ),
  previewStaged: call([text, installChoice], ({ agentdir, locale }, id, { pick, name }) =>
    agentdir.staging.preview(id, { pick, name }, locale),
  ),
  installStaged: call(
    [text, installChoice, flag, optionalText],
    async ({ agentdir }, id, { pick, name }, update, zone) => {
      await agentdir.staging.install(id, { pick, name, update, timezone: zone ?? undefined })
    },
  ),
  discardStaged: call([text], ({ agentdir }, id) => void agentdir.staging.discard(id)),
  exportAgent: call([text], async ({ agentdir }, agent) => {
    // Core would also take the path of any folder.
    if (!agentdir.list().some(({ name }) => name === agent)) throw new Refusal('no-agent')
    const { zip, leftOut, variables } = await agentdir.export(agent)
    return { base64: Buffer.from(zip).toString('base64'), leftOut, variables }
  }),
}
