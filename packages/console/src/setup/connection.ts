// Why a bot is not online. Koishi's adapters only log that, so the other side is asked.

import { messageOf, probeOneBot } from '@agentdir/kit'
import type { Bot, HTTP } from 'koishi'

/** Koishi's `Status.ONLINE`, which is a const enum. */
export const ONLINE = 1
/** How long a cause is believed. QQ and Discord count refused requests against an address. */
const FRESH_MS = { local: 2000, remote: 30_000 }
const TIMEOUT_MS = 8000
/** Discord's application flags `GATEWAY_MESSAGE_CONTENT` and `GATEWAY_MESSAGE_CONTENT_LIMITED`. */
const MESSAGE_CONTENT = (1 << 18) | (1 << 19)
/** QQ's code for a caller that is not on the bot's allow-list. */
const QQ_NOT_ALLOWED = 11298

export interface Connection {
  state: 'online' | 'connecting' | 'failed'
  /** Names the page's text for a failure. */
  cause?: string
  /** Who is online, or the other side's own words. */
  detail?: string
}

type RemoteBot = Bot & { http: HTTP; getAccessToken(): Promise<string> }

const CONNECTING: Connection = { state: 'connecting' }
const failed = (cause: string, detail?: string): Connection => ({ state: 'failed', cause, detail })

/** By the bot's settings, since Koishi hands out a new proxy of a bot each time. */
const lately = new WeakMap<object, { until: number; connection: Promise<Connection> }>()

/** Starts a bot again that has given up. */
export function retry(bot?: Bot): void {
  if (!bot) return
  lately.delete(bot.config)
  void bot.start()
}

async function askOneBot(bot: Bot): Promise<Connection> {
  if (bot.config.protocol !== 'ws') return failed('onebot-waiting')
  const probe = await probeOneBot(bot.ctx.get('http')!, bot.config)
  if (probe.outcome !== 'answered') {
    return failed(`onebot-${probe.outcome}`, 'code' in probe ? probe.code : undefined)
  }
  // The adapter gives up after half a minute, and setting up the other side takes longer.
  const isStillLoaded = bot.ctx.bots.some(({ sn }) => sn === bot.sn)
  if (isStillLoaded) void bot.start()
  return CONNECTING
}

async function askDiscord({ http }: RemoteBot): Promise<Connection> {
  const { flags = 0 } = await http.get('/applications/@me', { timeout: TIMEOUT_MS })
  return flags & MESSAGE_CONTENT ? CONNECTING : failed('discord-intent')
}

async function askQQ(bot: RemoteBot): Promise<Connection> {
  if (bot.config.authType === 'bearer') await bot.getAccessToken()
  await bot.http.get('/gateway', { timeout: TIMEOUT_MS })
  return CONNECTING
}

function causeOf({ platform, http }: RemoteBot, error: unknown): Connection {
  const response = http.isError(error) ? error.response : undefined
  if (response?.data?.code === QQ_NOT_ALLOWED) return failed('qq-address')
  // QQ refuses a secret with status 200, and the adapter then throws this.
  const isRefused = response?.status === 401 || messageOf(error).includes('access token')
  if (isRefused) return failed(`${platform}-secret`)
  const detail = String(response?.data?.message ?? messageOf(error))
  return failed(response ? 'refused' : 'unreachable', detail)
}

function ask(bot: Bot): Promise<Connection> {
  if (bot.platform === 'onebot') return askOneBot(bot)
  const remote = bot as RemoteBot
  const asking = bot.platform === 'qq' ? askQQ(remote) : askDiscord(remote)
  return asking.catch((error: unknown) => causeOf(remote, error))
}

export async function connectionOf(bot?: Bot): Promise<Connection> {
  if (!bot) return failed('not-loaded')
  if (bot.status === ONLINE) {
    lately.delete(bot.config)
    return { state: 'online', detail: [bot.user?.name, bot.selfId].filter(Boolean).join(' · ') }
  }
  let known = lately.get(bot.config)
  if (!known || known.until < Date.now()) {
    const freshMs = FRESH_MS[bot.platform === 'onebot' ? 'local' : 'remote']
    known = { until: Date.now() + freshMs, connection: ask(bot) }
    lately.set(bot.config, known)
  }
  const connection = await known.connection
  const hasGivenUp = connection.state === 'connecting' && !bot.isActive
  return hasGivenUp ? failed('gave-up', bot.error?.message) : connection
}
