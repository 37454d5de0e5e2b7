import type { Context } from 'koishi'
import type { ToolSet } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { Knowledge } from './knowledge'
import { search, searchKnowledge } from './tools'

export const tools: ToolSet<Knowledge> = { model: [searchKnowledge], inner: [search] }

/** Makes the files under each agent's `knowledge/` searchable. */
export function apply(ctx: Context, kernel: Pick<Kernel, 'tools' | 'agents' | 'log'>): void {
  const { agents, log } = kernel
  const knowledge = new Knowledge((error) => log.unexpected('cannot index a document', error))
  kernel.tools.add(ctx, tools, knowledge)
  ctx.on('agentdir/agent-updated', (name) => knowledge.update(name, agents.get(name)?.snapshot))
  ctx.on('dispose', () => knowledge.close())
}
