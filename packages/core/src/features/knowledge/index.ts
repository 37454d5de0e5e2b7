import { type Context, Time } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import { type DocumentParts, followDocuments, type KnowledgeApi } from './documents'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { Lorebook, rulesFor } from './lore'
import { Meaning, type Parts as MeaningParts } from './meaning/meaning'
import { RecentTalk } from './talk'
import { type Finders, search, searchKnowledge } from './tools'

export { checkDocuments, type FoundPassage, type KnowledgeApi } from './documents'
export { rulesFor }
export type { KnowledgeFile } from './survey'

type Parts = DocumentParts &
  Pick<Kernel, 'tools' | 'agents' | 'turns' | 'recalls' | 'hooks' | 'log'> &
  Omit<MeaningParts, 'passagesOf'>

const MAX_FILES_IN_STATUS = 5

export const tools: ToolSet<Finders> = { model: [searchKnowledge], inner: [search] }

/** Makes the files under each agent's `knowledge/` searchable, and brings in those that have keys. */
export function apply(
  ctx: Context,
  kernel: Parts,
): Pick<Lorebook, 'watchers'> & { api: KnowledgeApi } {
  const { log } = kernel
  defineTexts(ctx, { enUS, zhCN })
  const { knowledge, api } = followDocuments(ctx, kernel)
  const meaning = new Meaning({ ...kernel, passagesOf: (name) => knowledge.passages(name) })
  kernel.tools.add(ctx, tools, { knowledge, meaning })
  ctx.on('agentdir/agent-updated', (name) => meaning.update(name))
  ctx.on('agentdir/changed', (topic) => {
    if (topic === 'host' || topic === 'bindings') meaning.start()
  })
  kernel.hooks.add(ctx, {
    status: (session, { name }) => meaning.status(session, name),
    reload: async (name) => meaning.resume(name),
    stop: () => meaning.close(),
  })
  ctx.setInterval(() => {
    meaning.sweep().catch((error) => log.unexpected('cannot delete old vectors', error))
  }, Time.hour)

  const talk = new RecentTalk(kernel.recalls)
  ctx.on('agentdir/chat-cleared', async (channel) => talk.clear(channel))
  const lorebook = new Lorebook(talk, log)
  kernel.turns.hooks.add(ctx, {
    overheard: (turn, message) => talk.add(turn, message),
    brief: (agent) => ({ rules: rulesFor(agent) }),
    note: async (turn) => lorebook.note(turn),
  })
  kernel.hooks.add(ctx, {
    status(session, agent) {
      const all = lorebook.leftOut(agent)
      const params = { count: all.length, files: all.slice(0, MAX_FILES_IN_STATUS).join(', ') }
      return all.length > 0 ? [session.i18n('agentdir.lore.left-out', params)] : []
    },
  })
  return { watchers: lorebook.watchers, api }
}
