import type {} from '@koishijs/plugin-console'
import type { Context } from 'koishi'
import { hardenConsole } from 'koishi-plugin-agentdir-console'
import { Failure } from '../failure'
import type { BotLoader } from './loader'
import { isLoopbackHost } from './network'

export const DEFAULT_HOST = '127.0.0.1'

/** The address at which other machines can reach the server, if they can. */
export function exposedHost(loader: BotLoader): string | undefined {
  const server = loader.configOf('server')
  const host: string = server?.host ?? DEFAULT_HOST
  return server && !isLoopbackHost(host) ? host : undefined
}

/** Other machines reach a bot only behind a login. */
export function assertNotOpen(loader: BotLoader, hasAuth: boolean): void {
  const host = exposedHost(loader)
  if (host === undefined || hasAuth) return
  throw new Failure('start.needs-auth', { host, file: loader.filename })
}

/** Koishi's console is open to all whenever auth is not running, as while the database loads. */
export function guardConsole(app: Context, loader: BotLoader): void {
  hardenConsole(app)
  app.on('console/intercept', (_client, { authority }) => {
    if (!authority || app.get('auth')) return false
    return exposedHost(loader) !== undefined || loader.configOf('auth') !== undefined
  })
}
