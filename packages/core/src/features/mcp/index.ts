import type { Context } from 'koishi'
import type { ToolSource } from '../../kernel/gate/toolbox'
import type { Kernel } from '../../kernel/kernel'
import { defineTexts } from '../../kernel/locales'
import type { Connection } from './connection'
import enUS from './locales/en-US.yml'
import zhCN from './locales/zh-CN.yml'
import { loadServerModule, summarizeModules } from './module'
import { gateName, MODULE_PREFIX, splitGateName } from './names'
import { McpServers } from './servers'
import { directTool, mcpTool } from './tool'

export type { McpStatus } from './servers'

type Parts = Pick<
  Kernel,
  'now' | 'log' | 'hooks' | 'agents' | 'grants' | 'variables' | 'turns' | 'tools'
>

/** Connects agents to their MCP servers, and offers the servers' tools to code and to the model. */
export function apply(ctx: Context, kernel: Parts): Pick<McpServers, 'statusOf'> {
  const { now, log, hooks, agents, grants, variables, turns, tools } = kernel
  const onChange = (): void => ctx.emit('agentdir/changed', 'mcp')
  const servers = new McpServers({ log, now, onChange }, grants, variables)
  defineTexts(ctx, { enUS, zhCN })

  // Ahead of other listeners, which may ask how the servers are doing.
  const follow = (): void => servers.follow(agents.snapshots())
  ctx.on('agentdir/agent-updated', follow, { prepend: true })
  ctx.on('agentdir/changed', (topic) => void (topic === 'grants' && follow()), { prepend: true })
  tools.sources.add(ctx, toolsOf(servers))
  turns.hooks.add(ctx, {
    // A turn goes by what is known of the servers now. What a refresh finds serves a later one.
    brief(agent) {
      const connections = agent.toolBudget > 0 ? servers.of(agent) : []
      for (const connection of connections) connection.refresh()
      return { situation: connections.flatMap(describeOutage) }
    },
  })
  hooks.add(ctx, {
    reload: (agent) => servers.restart(agent),
    status: (session, agent) =>
      servers
        .statusOf(agent)
        .map(({ name, state, tools, problem }) =>
          session.i18n(`agentdir.mcp.${state}`, { name, problem, count: tools?.length }),
        ),
    stop: () => servers.close(),
  })
  return servers
}

function toolsOf(servers: McpServers): ToolSource {
  const finder = (toTool: typeof mcpTool) => (name: string) => {
    const address = splitGateName(name)
    return address && toTool(servers, address)
  }
  return {
    find: finder(mcpTool),
    findDirect: finder(directTool),
    askedFor: ({ mcpServers }) => mcpServers.map(({ name }) => gateName(name, '*')),
    describe: (agent, allowed) => ({ modules: summarizeModules(servers.of(agent), allowed) }),
    offerDirectly: (agent) => servers.of(agent).flatMap(({ toolList }) => toolList?.direct ?? []),
    loadModule(specifier, context) {
      if (!specifier.startsWith(MODULE_PREFIX)) return undefined
      return loadServerModule(servers, specifier.slice(MODULE_PREFIX.length), context)
    },
  }
}

function describeOutage({ server, state }: Connection): string[] {
  const subject = `The MCP server ${server.name}`
  if (state === 'starting' && server.direct) {
    return [`${subject} is still starting, so its tools are missing.`]
  }
  if (state !== 'unavailable') return []
  return [`${subject} is unavailable. If you need it, try once; never pretend that it worked.`]
}
