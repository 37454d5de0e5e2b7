export const MCP_PREFIX = 'mcp__'
export const MCP_SEPARATOR = '__'

/**
 * Whether a pattern covers a tool. Case is ignored, `*` stands for any text, `mcp__server`
 * covers all of that server's tools, and a bridge's name covers its methods.
 */
export function matchesTool(pattern: string, name: string): boolean {
  const wanted = pattern.toLowerCase()
  const tool = name.toLowerCase()
  return matchesWildcard(wanted, tool) || wanted === ownerOf(tool)
}

/** Whether a pattern can match anything, given the agent's tools and its `mcp__server` names. */
export function isAvailable(pattern: string, tools: readonly string[]): boolean {
  // Bridges come from other plugins, so their dotted names cannot be checked while loading.
  if (pattern.includes('.') && !pattern.startsWith(MCP_PREFIX)) return true
  return matchesAny(pattern, tools)
}

/** The same, where a dotted name must belong to one of `tools`. */
export function matchesAny(pattern: string, tools: readonly string[]): boolean {
  // A bridge may be asked for by a pattern, so the match can go either way.
  return tools.some((tool) => matchesTool(serverOf(pattern), tool) || matchesTool(tool, pattern))
}

/** `mcp__notes` for `mcp__notes__add`; any other name as it is. */
export function serverOf(tool: string): string {
  if (!tool.startsWith(MCP_PREFIX)) return tool
  const end = tool.indexOf(MCP_SEPARATOR, MCP_PREFIX.length)
  return end < 0 ? tool : tool.slice(0, end)
}

/** The MCP server or the bridge that a tool belongs to; any other name as it is. */
function ownerOf(tool: string): string {
  return tool.startsWith(MCP_PREFIX) ? serverOf(tool) : tool.replace(/\.[^.]*$/, '')
}

/** Not a regular expression, which would backtrack badly on a pattern with many stars. */
function matchesWildcard(pattern: string, text: string): boolean {
  const [head = '', ...middle] = pattern.split('*')
  const tail = middle.pop()
  if (tail === undefined) return text === head
  if (!text.startsWith(head)) return false

  let position = head.length
  for (const part of middle) {
    const found = text.indexOf(part, position)
    if (found < 0) return false
    position = found + part.length
  }
  return text.slice(position).endsWith(tail)
}
