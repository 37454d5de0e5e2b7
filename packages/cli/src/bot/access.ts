import type {} from '@koishijs/plugin-console'
import type { Context, Dict } from 'koishi'
import { hardenConsole } from 'koishi-plugin-agentdir-console'
import { Failure } from '../failure'
import { assertCanListen, isLoopbackHost } from './network'

const DEFAULT_HOST = '127.0.0.1'

/** A bot's koishi.yml, as this run uses it. */
interface BotSettings {
  filename: string
  /** What a plugin is loaded with, or nothing if it is off. */
  configOf(plugin: string): Dict | undefined
}

/** The address at which other machines can reach the server, if they can. */
function exposedHost(settings: BotSettings): string | undefined {
  const server = settings.configOf('server')
  const host: string = server?.host ?? DEFAULT_HOST
  return server && !isLoopbackHost(host) ? host : undefined
}

/** Other machines reach a bot only behind a login. */
export function assertNotOpen(settings: BotSettings, hasAuth: boolean): void {
  const host = exposedHost(settings)
  if (host === undefined || hasAuth) return
  throw new Failure('start.needs-auth', { host, file: settings.filename })
}

/** Throws a Failure if the server would be open to all, or could not listen. */
export async function assertCanServe(settings: BotSettings): Promise<void> {
  assertNotOpen(settings, settings.configOf('auth') !== undefined)
  const { host = DEFAULT_HOST, port, maxPort } = settings.configOf('server') ?? {}
  if (port && !maxPort) await assertCanListen(host, port)
}

/** Koishi's console is open to all whenever auth is not running, as while the database loads. */
export function guardConsole(app: Context, settings: BotSettings): void {
  hardenConsole(app)
  app.on('console/intercept', (_client, { authority }) => {
    if (!authority || app.get('auth')) return false
    return exposedHost(settings) !== undefined || settings.configOf('auth') !== undefined
  })
}
