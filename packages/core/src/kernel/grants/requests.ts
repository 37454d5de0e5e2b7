import type { Agent, HttpHost, McpServer, Setting } from '@agentdir/directory'

/** One thing outside the sandbox that a directory asks for. */
export type Request =
  | { kind: 'bridge' | 'command'; name: string }
  | { kind: 'http'; name: string; detail: HttpHost }
  | { kind: 'mcp'; name: string; detail: McpServer }

export function requestsOf({ uses, http, mcpServers }: Agent): Request[] {
  return [
    ...uses.bridges.map((name): Request => ({ kind: 'bridge', name })),
    ...uses.commands.map((name): Request => ({ kind: 'command', name })),
    ...http.map((detail): Request => ({ kind: 'http', name: detail.host, detail })),
    ...mcpServers.map((detail): Request => ({ kind: 'mcp', name: detail.name, detail })),
  ]
}

/** The environment variables whose values a request would be given. */
export function variablesOf(request: Request): string[] {
  return settingsOf(request).flatMap((setting) => (typeof setting === 'string' ? [] : setting.env))
}

function settingsOf(request: Request): Setting[] {
  if (request.kind === 'http') return Object.values(request.detail.headers)
  if (request.kind !== 'mcp') return []
  const server = request.detail
  if (server.transport !== 'stdio') return [server.url, ...Object.values(server.headers)]
  return [server.command, ...server.args, ...Object.values(server.env)]
}

/** What fills the message `agentdir.request.<kind>`. A server that runs here is a `program`. */
export function summaryOf(
  request: Request,
): Record<'kind' | 'name' | 'target' | 'variables', string> {
  const isProgram = request.kind === 'mcp' && request.detail.transport === 'stdio'
  return {
    kind: isProgram ? 'program' : request.kind,
    name: request.name,
    target: request.kind === 'mcp' ? targetOf(request.detail) : '',
    variables: variablesOf(request).join(', '),
  }
}

/** Of a URL only the origin, since people put keys into the rest. */
function targetOf(server: McpServer): string {
  const show = (setting: Setting): string =>
    typeof setting === 'string' ? setting : `$${setting.env}`
  if (server.transport === 'stdio') return [server.command, ...server.args].map(show).join(' ')
  return typeof server.url === 'string' ? new URL(server.url).origin : show(server.url)
}
