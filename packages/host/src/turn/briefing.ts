import type { AgentPlugin, AgentTool } from '@agentdir/host-api'
import { formatNote } from '../chat/transcript'
import { runHook } from '../errors'
import type { Runtime } from '../runtime'

/** What the model is told and offered throughout one turn. */
export interface Briefing {
  system: string
  tools: AgentTool[]
}

async function toolsOf(
  { tools = [] }: AgentPlugin,
  runtime: Runtime,
  earlier: AgentTool[],
): Promise<AgentTool[]> {
  const own = typeof tools === 'function' ? await tools(runtime.api) : tools
  const taken = new Set(earlier.map(({ name }) => name))
  for (const { name } of own) {
    if (taken.has(name)) throw new Error(`there is already a tool named "${name}"`)
    taken.add(name)
  }
  return own
}

async function textsOf(plugin: AgentPlugin, runtime: Runtime): Promise<string[]> {
  const blocks = [(await plugin.appendSystemPrompt?.(runtime.hookContext)) ?? []].flat()
  return blocks.map((block) => (typeof block === 'string' ? block : block.content))
}

function paragraphs(texts: string[]): string {
  return texts.filter(Boolean).join('\n\n')
}

/** Reads the plugins' tools and prompts. An `optional` plugin that fails sits this turn out. */
export async function brief(runtime: Runtime, hostTools: AgentTool[]): Promise<Briefing> {
  const tools = [...hostTools]
  const texts: string[] = []
  for (const plugin of runtime.plugins) {
    try {
      const own = await runHook(plugin.name, 'tools', () => toolsOf(plugin, runtime, tools))
      texts.push(
        ...(await runHook(plugin.name, 'appendSystemPrompt', () => textsOf(plugin, runtime))),
      )
      tools.push(...own)
    } catch (error) {
      if (!plugin.optional) throw error
      runtime.host.logger.warn(error)
    }
  }

  const context = runtime.hookContext
  const prompt = await runtime.pipe('extendSystemPrompt', paragraphs(texts), (plugin, value) =>
    plugin.extendSystemPrompt?.(value, context),
  )
  return {
    system: paragraphs([prompt, formatNote(runtime.scope, runtime.host.config.chat)]),
    tools: await runtime.pipe('extendTools', tools, (plugin, value) =>
      plugin.extendTools?.(value, context),
    ),
  }
}
