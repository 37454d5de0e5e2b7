import {
  DEFAULT_MCP_TIMEOUT_SECONDS,
  type McpServer,
  type Setting,
  webhookPath,
} from '@agentdir/directory'
import { storageKey } from '../koishi/channel'
import { isSetting, termsOf } from './features'
import type { GrantRequest } from './requests'

/** What version 1 has for a server whose block sets no time-out, whatever the default is now. */
const V1_UNSET_TIMEOUT_SECONDS = 60

/** The agent, and which install of it. */
interface Asker {
  id: string
  stamp?: string
}

/**
 * The ids under which an approval of this request may be stored. A new one gets the first.
 *
 * Operators' databases hold these, so a version never changes. A further version goes in front,
 * and the older ones stay for the requests that they describe in full.
 */
export function fingerprintsOf(
  { id, stamp = '' }: Asker,
  request: GrantRequest,
): [string, ...string[]] {
  const hash = (fields: object): string => storageKey(id, JSON.stringify(fields) + stamp)
  const [first, ...others] = versionOne(beforeRenames(id, request))
  return [hash(first), ...others.map(hash)]
}

/** A webhook's path has the agent's name in it. */
function beforeRenames(id: string, request: GrantRequest): GrantRequest {
  if (request.kind !== 'webhook') return request
  return { ...request, terms: { ...request.terms, path: webhookPath(id, request.name) } }
}

/**
 * What the operator approves, in the order in which 0.1.0 hashed it. When the loader gains a field,
 * `rest` stops compiling. If the field widens what is reached, add it last, and only where it is set.
 */
function versionOne(request: GrantRequest): [object, ...object[]] {
  const { kind, name } = request
  if ('terms' in request) {
    const terms = termsOf(request).map(([key, it]) => [key, isSetting(it) ? settingOf(it) : it])
    return [{ kind, name, terms }]
  }
  if (request.kind === 'http') {
    const { host, headers, ...rest } = request.detail
    rest satisfies Record<string, never>
    return [{ kind, name, detail: { host, headers: settingsOf(headers) } }]
  }
  if (request.kind !== 'mcp') return [{ kind, name }]

  const { name: server, toolTimeoutSeconds: seconds, direct, ...connection } = request.detail
  const withTimeout = (toolTimeoutSeconds: number): object => ({
    kind,
    name,
    detail: {
      name: server,
      toolTimeoutSeconds,
      direct: direct?.length ? direct : undefined,
      ...connectionOf(connection),
    },
  })
  // The loader does not tell whether its default was filled in or written in the block.
  if (seconds !== DEFAULT_MCP_TIMEOUT_SECONDS) return [withTimeout(seconds)]
  return [withTimeout(V1_UNSET_TIMEOUT_SECONDS), withTimeout(seconds)]
}

type Connection<Server = McpServer> = Server extends McpServer
  ? Omit<Server, 'name' | 'toolTimeoutSeconds' | 'direct'>
  : never

function connectionOf(connection: Connection): object {
  if (connection.transport === 'stdio') {
    const { transport, command, args, env, ...rest } = connection
    rest satisfies Record<string, never>
    return {
      transport,
      command: settingOf(command),
      args: args.map(settingOf),
      env: settingsOf(env),
    }
  }
  const { transport, url, headers, ...rest } = connection
  rest satisfies Record<string, never>
  return { transport, url: settingOf(url), headers: settingsOf(headers) }
}

/** In the author's order. */
function settingsOf(settings: Readonly<Record<string, Setting>>): Record<string, Setting> {
  return Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, settingOf(value)]))
}

function settingOf(setting: Setting): Setting {
  return typeof setting === 'string' ? setting : { env: setting.env }
}
