import { isIP } from 'node:net'
import type {} from '@koishijs/plugin-auth'
import type { Client } from '@koishijs/plugin-console'
import type {} from '@koishijs/plugin-server'
import type { Context } from 'koishi'
import type { Config } from './config'
import type { Denial } from './protocol'

export const AUTHORITY = 4

export function isOperator({ auth }: Client): boolean {
  return !!auth && auth.expiredAt > Date.now() && auth.authority >= AUTHORITY
}

function urlOf(address = ''): URL | undefined {
  return URL.canParse(address) ? new URL(address) : undefined
}

/** Any site that the operator visits can have their browser open a socket to the console. */
function isFromOwnPage(ctx: Context, { request }: Client): boolean {
  const { origin, host } = request?.headers ?? {}
  if (origin === undefined) return true
  const page = urlOf(origin)
  if (!page) return false
  if (page.origin === urlOf(ctx.get('server')?.config.selfUrl)?.origin) return true
  // A site can point its own name at this machine, so a matching name would prove nothing.
  const isAddress = page.hostname === 'localhost' || isIP(page.hostname.replace(/[[\]]/g, '')) > 0
  return isAddress && page.host === host
}

/** Koishi ignores a listener's `authority` unless its auth plugin is on, so we check for ourselves. */
export function denialOf(ctx: Context, config: Config, client: Client): Denial | undefined {
  if (ctx.get('auth')) return isOperator(client) ? undefined : 'unauthorized'
  if (!config.allowWithoutLogin) return 'no-auth'
  return isFromOwnPage(ctx, client) ? undefined : 'foreign-origin'
}
