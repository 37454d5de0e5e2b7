import type { Agent, HttpHost, McpServer, Setting } from '@agentdir/directory'

/** One thing outside the sandbox that a directory asks for. */
export type GrantRequest =
  | { kind: 'bridge' | 'command'; name: string }
  | { kind: 'http'; name: string; detail: HttpHost }
  | { kind: 'mcp'; name: string; detail: McpServer }

export function requestsOf({ uses, http, mcpServers }: Agent): GrantRequest[] {
  return [
    ...uses.bridges.map((name): GrantRequest => ({ kind: 'bridge', name })),
    ...uses.commands.map((name): GrantRequest => ({ kind: 'command', name })),
    ...http.map((detail): GrantRequest => ({ kind: 'http', name: detail.host, detail })),
    ...mcpServers.map((detail): GrantRequest => ({ kind: 'mcp', name: detail.name, detail })),
  ]
}

/** The environment variables whose values a request would be given. */
export function variablesOf(request: GrantRequest): string[] {
  return settingsOf(request).flatMap((setting) => (typeof setting === 'string' ? [] : setting.env))
}

function settingsOf(request: GrantRequest): Setting[] {
  if (request.kind === 'http') return Object.values(request.detail.headers)
  if (request.kind !== 'mcp') return []
  const server = request.detail
  if (server.transport !== 'stdio') return [server.url, ...Object.values(server.headers)]
  return [server.command, ...server.args, ...Object.values(server.env)]
}

/** What fills the message `agentdir.request.<kind>`. A server that runs here is a `program`. */
export function summaryOf(
  request: GrantRequest,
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
