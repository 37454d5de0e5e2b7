import type { Context, Session, Universal } from 'koishi'
import { LRUCache } from 'lru-cache'
import { type Channel, channelKey, storageKey } from '../koishi/channel'
import type { Engine } from '../kernel'
import { takeAnswer } from './answers'
import { awaitsAnswer, cutOff } from './cut-off'
import { takeCommand } from './script-commands'
import { channelOf } from '../koishi/session'

/** Platforms deliver a message again after a reconnect, so this need only cover a few minutes. */
const REMEMBERED_MESSAGES = 10_000

/**
 * What core does with a message before any host sees it: it gathers what it must know, and takes
 * out what is not for the model. Koishi's cost is by the listener, so a message meets only two.
 */
export function openFrontDoor(ctx: Context, engine: Engine, started: Promise<unknown>): void {
  const { arrivals } = engine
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
    arrivals.noteCome(session)
    // YesImBot sets a channel up once. A message that beat us there would keep us out for good.
    await started
    const { event, bot } = session
    const channel = channelOf({ event })
    engine.known.note(channel, event)
    await engine.threads.lookUp(bot, channel)
    const agent = engine.agentFor(channel)
    if (agent) {
      if (isRepeat(channel, event)) return undefined
      await engine.members.lookUp(session)
    }
    const reply = await arrivals.during(channel, session, next)
    if (reply || !agent || !arrivals.wasDropped(session)) return reply
    const isOwedNotice = awaitsAnswer(engine, session, agent) && !engine.holds.on(channel)
    return isOwedNotice ? cutOff(session) : undefined
  }, true)

  // A response takes the place of all later middleware, so the model is not called.
  ctx.on('attach', (session) => {
    arrivals.noteAdmitted(session)
    const channel = channelOf(session)
    const reply = takeAnswer(engine, session, channel)
    const response = reply ? async () => reply : takeCommand(engine, session, channel)
    if (response) session.response = response
  })

  // Another plugin may reply by itself, and return nothing from its middleware.
  ctx.on('before-send', (_, { session }) => arrivals.noteTaken(session as Session | undefined))
}
