import { h, type Session, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import { layOut } from '../../formatting/layout'
import { toPlainText } from '../../formatting/plain-text'
import { targetOf } from '../../scope'
import { type Platform, type Route, sendAsIs, type TextKind } from './platform'

/** For the time that a reply takes to get there. */
const MARGIN_MS = 2000
const MAX_REMEMBERED_CHANNELS = 1000
/** QQ reads these out of text as mentions and buttons. A zero-width space keeps them text. */
const LIVE_MARKUP = /<(?=qqbot-|[@#])|@(?=everyone)/g

/** The adapter counts a message's replies in `seq`, so those of other plugins are included. */
type Answerable = Session & { seq?: number }

/** By a bot's `config`: Koishi hands out the bot itself behind ever new proxies. */
const latestMessages = new WeakMap<object, LRUCache<string, Session>>()

/** Keeps a channel's latest message, so that what answers no message can go as a reply to it. */
export function rememberForReplies(session: Session): void {
  const { bot, channelId = '' } = session
  const latest = latestMessages.get(bot.config) ?? new LRUCache({ max: MAX_REMEMBERED_CHANNELS })
  latestMessages.set(bot.config, latest)
  latest.set(channelId, session)
}

/** A message that QQ still takes replies to. */
function answerable({ bot, scope, config, session }: Route): Answerable | undefined {
  const { replies, groupMinutes, directMinutes } = config.qq
  const windowMs =
    (scope.type === 'direct' ? directMinutes : groupMinutes) * Time.minute - MARGIN_MS
  const candidates: (Answerable | undefined)[] = [
    session,
    latestMessages.get(bot.config)?.get(scope.channelId),
  ]
  return candidates.find(
    (it) => it?.messageId && (it.seq ?? 0) < replies && Date.now() - it.timestamp < windowMs,
  )
}

/** With nothing to answer, a message can only be tried as one that the bot starts. */
function repliesLeft(route: Route): number {
  const answered = answerable(route)
  return answered ? route.config.qq.replies - (answered.seq ?? 0) : 0
}

function formatterOf(kind: TextKind): (text: string) => string {
  return (text) => (kind === 'markdown' ? toPlainText(text) : text).replace(LIVE_MARKUP, '$&\u200b')
}

/** A message holds one image, which the adapter joins to the text after it. */
function oneImageEach(message: h[]): h[][] {
  const [first, ...others] = message.filter(({ type }) => type === 'img')
  const rest = message.filter(({ type }) => type !== 'img')
  return [first ? [first, ...rest] : rest, ...others.map((image) => [image])]
}

/** Official QQ's groups and direct chats. */
export const qq: Platform = {
  layOut(content, kind, route) {
    // The adapter sends neither mentions nor quotes here.
    const sendable = h.transform(content, {
      at: ({ name }) => (name ? h.text(`@${name}`) : false),
      quote: false,
    })
    const style = { limit: route.config.maxLength.qq, format: formatterOf(kind) }
    const furtherImages = Math.max(h.select(sendable, 'img').length - 1, 0)
    return layOut(sendable, style, repliesLeft(route) - furtherImages).flatMap(oneImageEach)
  },

  send(message, kind, route) {
    const { bot, scope, session: asked } = route
    const answered = answerable(route)
    // An event, such as a pressed button, is answered by an id that only the adapter knows.
    if (!answered && asked && !asked.messageId) return sendAsIs(message, kind, route)

    // Given the real session, the adapter would apply a window and a count of its own. Given none,
    // it would take a direct chat for a group.
    const session = bot.session({
      channel: targetOf(scope).channel,
      guild: answered?.event.guild,
      user: answered?.event.user ?? { id: scope.channelId },
    }) as Session
    Object.assign(session, { qq: {} })
    if (!answered) return sendAsIs(message, kind, { ...route, session })
    answered.seq = (answered.seq ?? 0) + 1
    const passive = h('passive', { messageId: answered.messageId, seq: answered.seq })
    return sendAsIs([passive, ...message], kind, { ...route, session })
  },

  repliesLeft,
}

/** Official QQ's guild channels, whose adapter sends mentions and quotes. */
export const qqGuild: Platform = {
  layOut: (content, kind, { config }) =>
    layOut(content, { limit: config.maxLength.qq, format: formatterOf(kind) }),
  send: sendAsIs,
}
