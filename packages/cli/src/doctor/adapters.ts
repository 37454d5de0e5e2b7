import { messageOf } from '@agentdir/kit'
import type { Bot, Context, Dict } from 'koishi'
import type { BotLoader } from '../bot/loader'
import { fault, type Finding, note, ok, warning } from './finding'
import { masked } from './privacy'
import { switchedOn } from './settings'

const PROBE_TIMEOUT_MS = 8000

/** Koishi's `Status.ONLINE`, which is a const enum. */
const ONLINE = 1

/** NapCat accepts the connection, and then says this. Others answer HTTP 401 or 403. */
const WRONG_TOKEN = 1403

/** The adapters that are switched on, as `[platform, settings]`. */
export function adaptersOf(loader: BotLoader): [string, Dict][] {
  return switchedOn(loader)
    .filter(([name]) => name.startsWith('adapter-'))
    .map(([name, settings]) => [name.replace('adapter-', ''), settings])
}

/** The console's sandbox is left out: it is there only while its page is open. */
export function accountsOf(app: Context): Bot[] {
  return app.bots.filter(({ platform }) => !platform?.startsWith('sandbox:'))
}

/** The adapter would only say that it is offline, so the OneBot program is asked who it is. */
async function probeOneBot(app: Context, { endpoint = '', token, selfId }: Dict): Promise<Finding> {
  const params = { account: masked(String(selfId ?? '')), endpoint }
  if (!/^(ws|http)s?:\/\//.test(endpoint))
    return fault('onebot-address', { account: params.account })

  function failure(reason: string): Finding {
    if (/response: 40[13]/.test(reason)) return fault('onebot-token', params)
    if (/response: \d+/.test(reason)) return fault('onebot-other', params)
    return fault('onebot-unreachable', {
      ...params,
      code: /\bE[A-Z_]{4,}/.exec(reason)?.[0] ?? '-',
    })
  }

  function verdictOn(frame: Dict): Finding | undefined {
    if (frame.retcode === WRONG_TOKEN) return fault('onebot-token', params)
    if (frame.echo !== 'doctor') return undefined
    const actual = String(frame.data?.user_id ?? '')
    if (!actual) return fault('onebot-signed-out', params)
    if (actual === String(selfId)) return ok('onebot', params)
    return warning('onebot-account', { ...params, actual: masked(actual) })
  }

  return new Promise<Finding>((resolve) => {
    const headers = token ? { Authorization: `Bearer ${token}` } : {}
    const socket = app.get('http')!.ws(endpoint, { headers })
    const timer = setTimeout(() => end(failure('ETIMEDOUT')), PROBE_TIMEOUT_MS)
    function end(finding: Finding): void {
      clearTimeout(timer)
      resolve(finding)
      socket.close()
    }
    socket.addEventListener('open', () => {
      socket.send(JSON.stringify({ action: 'get_login_info', params: {}, echo: 'doctor' }))
    })
    socket.addEventListener('error', (event) =>
      end(failure('message' in event ? String(event.message) : '')),
    )
    socket.addEventListener('close', () => end(fault('onebot-other', params)))
    socket.addEventListener('message', ({ data }) => {
      try {
        const verdict = verdictOn(JSON.parse(String(data)))
        if (verdict) end(verdict)
      } catch {
        end(fault('onebot-other', params))
      }
    })
  }).catch((error: unknown) => failure(messageOf(error)))
}

function canProbe(app: Context, platform: string | undefined, { protocol }: Dict): boolean {
  return platform === 'onebot' && protocol === 'ws' && app.get('http') !== undefined
}

async function examineAccount(app: Context, bot: Bot): Promise<Finding> {
  const { platform = '', config, status } = bot
  const params = { platform, account: masked(bot.selfId ?? '') }
  if (status === ONLINE) return ok('online', params)
  if (platform !== 'onebot') return fault('offline', params)
  if (!canProbe(app, platform, config)) return fault('onebot-waiting', params)
  const probed = await probeOneBot(app, config)
  return probed.level === 'fault' ? probed : fault('onebot-gave-up', params)
}

/** Of a stopped bot only OneBot is tried: signing in to Discord, for one, rewrites its commands. */
export async function examineAdapters(
  app: Context,
  loader: BotLoader,
  isRunning: boolean,
): Promise<Finding[]> {
  const adapters = adaptersOf(loader)
  const accounts = accountsOf(app)
  if (adapters.length + accounts.length === 0) return [warning('no-adapter')]
  if (!isRunning) {
    const probes = adapters.map(async ([platform, settings]) =>
      canProbe(app, platform, settings)
        ? probeOneBot(app, settings)
        : note('adapter-untried', { platform }),
    )
    return Promise.all(probes)
  }
  const unloaded = adapters
    .filter(([name]) => !accounts.some((bot) => [bot.adapterName, bot.platform].includes(name)))
    .map(([name]) => fault('plugin-broken', { name: `adapter-${name}` }))
  return [...unloaded, ...(await Promise.all(accounts.map((bot) => examineAccount(app, bot))))]
}
