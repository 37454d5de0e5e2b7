import { probeOneBot } from '@agentdir/kit'
import type { Bot, Context, Dict } from 'koishi'
import type { BotLoader } from '../bot/loader'
import { fault, type Finding, note, ok, warning } from './finding'
import { masked } from './privacy'
import { switchedOn } from './settings'

/** Koishi's `Status.ONLINE`, which is a const enum. */
const ONLINE = 1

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

async function examineOneBot(app: Context, settings: Dict): Promise<Finding> {
  const params = { account: masked(String(settings.selfId ?? '')), endpoint: settings.endpoint }
  const probe = await probeOneBot(app.get('http')!, settings)
  if (probe.outcome === 'address') return fault('onebot-address', { account: params.account })
  if (probe.outcome === 'unreachable')
    return fault('onebot-unreachable', { ...params, code: probe.code })
  if (probe.outcome !== 'answered') return fault(`onebot-${probe.outcome}`, params)
  if (probe.account === String(settings.selfId)) return ok('onebot', params)
  return warning('onebot-account', { ...params, actual: masked(probe.account) })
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
  const probed = await examineOneBot(app, config)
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
        ? examineOneBot(app, settings)
        : note('adapter-untried', { platform }),
    )
    return Promise.all(probes)
  }
  const unloaded = adapters
    .filter(([name]) => !accounts.some((bot) => [bot.adapterName, bot.platform].includes(name)))
    .map(([name]) => fault('plugin-broken', { name: `adapter-${name}` }))
  return [...unloaded, ...(await Promise.all(accounts.map((bot) => examineAccount(app, bot))))]
}
