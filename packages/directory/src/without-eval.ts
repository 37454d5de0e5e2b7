import type { Agent } from './agent'
import type { Report } from './diagnostics'
import { matchesTool, MCP_PREFIX, serverOf } from './tools'

/** Warns of what an agent with `eval = false` has, but neither its model nor a script can reach. */
export function checkWithoutEval(agent: Omit<Agent, 'due'>, report: Report): void {
  if (agent.eval !== false || !agent.settingsFile) return
  const { scripts, builtins, mcpServers, uses, evalTools } = agent
  const allowed = scripts.flatMap(({ allowedTools }) => allowedTools).map(serverOf)
  const isUnreached = (tool: string): boolean =>
    !allowed.some((pattern) => matchesTool(pattern, tool) || matchesTool(tool, pattern))

  const servers = mcpServers.filter(({ direct }) => !direct).map(({ name }) => MCP_PREFIX + name)
  const lost = [
    // Any script may import any of them.
    ...(scripts.length === 0 ? builtins.map(({ file }) => file) : []),
    ...[...servers, ...uses.bridges].filter(isUnreached),
    ...(evalTools?.length ? ['eval_tools'] : []),
  ]
  if (lost.length === 0) return
  const params = { lost: lost.join(', ') }
  report.warn({ file: agent.settingsFile }, { code: 'setting.needs-eval', params })
}
