import type { McpServer, Setting } from '@agentdir/directory'
import type { Secrets } from '@agentdir/kit'
import type { CommandLine } from './program'

/** A server's block with `env()` resolved. */
export type Endpoint =
  | ({ transport: 'stdio' } & CommandLine)
  | { transport: 'sse' | 'streamable-http'; url: URL; headers: Record<string, string> }

interface Surroundings {
  /** The agent's folder. */
  cwd: string
  secret(name: string): string | undefined
  /** Gets every value that is read. */
  secrets: Secrets
  onUnset(variable: string): void
}

/** As in A3S, an unset variable drops its entry of `env` or `headers`. The rest cannot do without. */
export function endpointOf(server: McpServer, surroundings: Surroundings): Endpoint {
  const { cwd, secret, secrets, onUnset } = surroundings

  function required(setting: Setting): string {
    if (typeof setting === 'string') return setting
    const value = secret(setting.env)
    if (value === undefined) throw new Error(`the variable ${setting.env} is not set`)
    secrets.add(value)
    return value
  }

  function thoseSet(settings: Readonly<Record<string, Setting>>): Record<string, string> {
    const values: Record<string, string> = {}
    for (const [name, setting] of Object.entries(settings)) {
      if (typeof setting !== 'string' && secret(setting.env) === undefined) onUnset(setting.env)
      else values[name] = required(setting)
    }
    return values
  }

  if (server.transport === 'stdio') {
    const { transport, command, args, env } = server
    return {
      transport,
      cwd,
      command: required(command),
      args: args.map(required),
      env: thoseSet(env),
    }
  }
  const address = required(server.url)
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new Error('"url" must be a whole address that starts with http:// or https://')
  }
  const url = new URL(address)
  if (typeof server.url !== 'string') url.searchParams.forEach((value) => secrets.add(value))
  return { transport: server.transport, url, headers: thoseSet(server.headers) }
}
