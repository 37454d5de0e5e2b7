import type { Context, Universal } from 'koishi'
import { LRUCache } from 'lru-cache'
import { type Channel, channelKey, storageKey } from '../channel'
import type { Engine } from '../engine'
import { channelOf } from './session'

/** Platforms deliver a message again after a reconnect, so this need only cover a few minutes. */
const REMEMBERED_MESSAGES = 10_000

/** The first middleware: it gathers what core must know of a message before any host sees it. */
export function openFrontDoor(ctx: Context, engine: Engine, started: Promise<unknown>): void {
  const seen = new LRUCache<string, true>({ max: REMEMBERED_MESSAGES })

  function isRepeat(channel: Channel, { message, user }: Universal.Event): boolean {
    if (!message?.id) return false
    const content = message.elements?.join('') ?? ''
    const sender = [channelKey(channel), channel.selfId, user?.id ?? '']
    const key = storageKey(...sender, String(message.id), content)
    if (seen.has(key)) return true
    seen.set(key, true)
    return false
  }

  ctx.middleware(async (session, next) => {
    // YesImBot sets a channel up once. A message that beat us there would keep us out for good.
    await started
    const { event, bot } = session
    const channel = channelOf({ event })
    await engine.threads.lookUp(bot, channel)
    if (engine.agentFor(channel)) {
      if (isRepeat(channel, event)) return undefined
      await engine.members.lookUp(session)
    }
    return engine.arrivals.during(channel, session, next)
  }, true)
}
