import type { LookupAddress } from 'node:dns'
import type { HttpHost } from '@agentdir/directory'
import { addressesOf, DownloadError, isLiteral, type Secrets } from '@agentdir/kit'
import type { Snapshot } from '../../kernel/agents/snapshot'
import type { GrantRequest } from '../../kernel/grants/requests'
import type { Kernel } from '../../kernel/kernel'
import { Refusal, ToolError } from '../../kernel/util/tool-errors'

const DEFAULT_PORTS: Record<string, string> = { 'http:': '80', 'https:': '443' }

export type HttpParts = Pick<Kernel, 'grants' | 'variables'>

/** For which agent a request is made, and what says where it may go. */
export type Requester = HttpParts & { agent: Snapshot }

/** The headers that the agent's grant attaches to a URL. Refuses a URL that no grant covers. */
export function grantedHeaders(
  requester: Requester,
  url: URL,
  secrets: Secrets,
): Record<string, string> {
  const headers: Record<string, string> = {}
  for (const [name, setting] of Object.entries(grantFor(requester, url)?.headers ?? {})) {
    if (typeof setting === 'string') {
      headers[name.toLowerCase()] = setting
      continue
    }
    if (url.protocol === 'http:' && !isLiteral(url.hostname)) {
      throw new Refusal(`the secret for ${url.host} is not sent in clear; use https`, 'address')
    }
    const value = requester.variables.read(requester.agent, setting.env)?.trim()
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
export async function checkedAddresses(requester: Requester, url: URL): Promise<LookupAddress[]> {
  return addressesOf(url, grantedHostsFor(requester, url)).catch((error: unknown) => {
    throw error instanceof DownloadError
      ? new Refusal(`${error.message}. Do not retry.`, 'address')
      : error
  })
}

/** The hosts that the agent is granted on a URL's port. */
export function grantedHostsFor({ agent, grants }: Requester, url: URL): string[] {
  return grants.granted(agent).flatMap((request) => hostnameOnPortOf(url, request) ?? [])
}

function grantFor(requester: Requester, url: URL): HttpHost | undefined {
  if (!DEFAULT_PORTS[url.protocol])
    throw new Refusal('only http and https URLs can be fetched', 'address')
  if (url.username || url.password)
    throw new Refusal('a URL may not hold a user name or password', 'address')

  const covers = (request: GrantRequest): boolean => hostnameOnPortOf(url, request) === url.hostname
  const grants = requester.grants
    .require(requester.agent, `the host ${url.host}`, covers)
    .flatMap((request) => (request.kind === 'http' ? request.detail : []))
  const namesThePort = ({ host }: HttpHost): boolean => host !== url.hostname
  return grants.find(namesThePort) ?? grants[0]
}

/** The host that a request asks for, unless it names another port than the URL's. */
function hostnameOnPortOf(url: URL, request: GrantRequest): string | undefined {
  if (request.kind !== 'http') return undefined
  const [, hostname, port] = /^(.*?)(?::(\d+))?$/.exec(request.name) ?? []
  return !port || port === (url.port || DEFAULT_PORTS[url.protocol]) ? hostname : undefined
}
