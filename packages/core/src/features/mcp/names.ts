import { matchesTool, MCP_PREFIX, MCP_SEPARATOR, serverOf } from '@agentdir/directory'

/** What code imports a server as, followed by its name. */
export const MODULE_PREFIX = 'mcp/'

/** The name by which the gate, permission rules and the ledger know a server's tool. */
export function gateName(server: string, tool: string): string {
  return MCP_PREFIX + server + MCP_SEPARATOR + tool
}

export interface ToolAddress {
  server: string
  tool: string
}

export function splitGateName(name: string): ToolAddress | undefined {
  const owner = serverOf(name)
  if (owner === name) return undefined
  return {
    server: owner.slice(MCP_PREFIX.length),
    tool: name.slice(owner.length + MCP_SEPARATOR.length),
  }
}

/** Whether code with these patterns could call any tool of a server, whatever tools it has. */
export function mayReach(allowed: readonly string[], server: string): boolean {
  return allowed.some(
    (pattern) =>
      pattern.startsWith('*') || matchesTool(serverOf(pattern.toLowerCase()), MCP_PREFIX + server),
  )
}
