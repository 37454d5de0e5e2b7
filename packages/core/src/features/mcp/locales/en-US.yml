agentdir:
  mcp:
    unapproved: 'MCP server {name}: awaiting approval'
    idle: 'MCP server {name}: starts when it is needed'
    starting: 'MCP server {name}: starting'
    connected: 'MCP server {name}: connected, tools: {count}'
    unavailable: '⚠ MCP server {name}: unavailable, because {problem}. The log has details.'
  log:
    mcp:
      failed: '{agent}: the MCP server {server} is unavailable: {reason}'
      refused: '{agent}: the MCP server {server} failed a call of {tool}: {reason}'
      unset: '{agent}: the variable {variable} is not set, so the MCP server {server} goes without it'
      no-such-tool: '{agent}: "direct" names "{tool}", but the MCP server {server} has no such tool'
      not-portable: '{agent}: "{tool}" of the MCP server {server} is not offered directly, because some providers refuse the names of its parameters. Code can still call it.'
      too-many: '{agent}: "{tool}" of the MCP server {server} is not offered directly, because "direct" covers too many tools. Code can still call it.'
