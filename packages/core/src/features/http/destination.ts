import type { LookupAddress } from 'node:dns'
import type { HttpHost } from '@agentdir/directory'
import { addressesOf, DownloadError, isLiteral, type Secrets } from '@agentdir/kit'
import { Refusal, ToolError } from '../../kernel/gate/tool'
import { requireGrant } from '../../kernel/grants/granted'
import type { Request } from '../../kernel/grants/requests'
import type { Turn } from '../../kernel/turn/turn'

const DEFAULT_PORTS: Record<string, string> = { 'http:': '80', 'https:': '443' }

/** The headers that the agent's grant attaches to a URL. Refuses a URL that no grant covers. */
export function grantedHeaders(turn: Turn, url: URL, secrets: Secrets): Record<string, string> {
  const headers: Record<string, string> = {}
  for (const [name, setting] of Object.entries(grantFor(turn, url)?.headers ?? {})) {
    if (typeof setting === 'string') {
      headers[name.toLowerCase()] = setting
      continue
    }
    if (url.protocol === 'http:' && !isLiteral(url.hostname)) {
      throw new Refusal(`the secret for ${url.host} is not sent in clear; use https`)
    }
    const value = turn.services.variables.read(turn.agent, setting.env)?.trim()
    if (!value) {
      throw new ToolError(
        `${url.host} needs the environment variable ${setting.env}, which the operator has not set. Do not retry.`,
      )
    }
    secrets.add(value)
    headers[name.toLowerCase()] = value
  }
  return headers
}

/** The addresses of a URL's host, provided that every one of them may be connected to. */
export async function checkedAddresses(turn: Turn, url: URL): Promise<LookupAddress[]> {
  const grantedHosts = turn.granted().flatMap((request) => hostnameOnPortOf(url, request) ?? [])
  return addressesOf(url, grantedHosts).catch((error: unknown) => {
    throw error instanceof DownloadError ? new Refusal(`${error.message}. Do not retry.`) : error
  })
}

function grantFor(turn: Turn, url: URL): HttpHost | undefined {
  if (!DEFAULT_PORTS[url.protocol]) throw new Refusal('only http and https URLs can be fetched')
  if (url.username || url.password) throw new Refusal('a URL may not hold a user name or password')

  const covers = (request: Request): boolean => hostnameOnPortOf(url, request) === url.hostname
  const grants = requireGrant(turn, `the host ${url.host}`, covers).flatMap((request) =>
    request.kind === 'http' ? request.detail : [],
  )
  const namesThePort = ({ host }: HttpHost): boolean => host !== url.hostname
  return grants.find(namesThePort) ?? grants[0]
}

/** The host that a request asks for, unless it names another port than the URL's. */
function hostnameOnPortOf(url: URL, request: Request): string | undefined {
  if (request.kind !== 'http') return undefined
  const [, hostname, port] = /^(.*?)(?::(\d+))?$/.exec(request.name) ?? []
  return !port || port === (url.port || DEFAULT_PORTS[url.protocol]) ? hostname : undefined
}
