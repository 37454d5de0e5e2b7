import { type Bot, type Context, h, type Session, Time } from 'koishi'
import { LRUCache } from 'lru-cache'
import { layOut, type Style } from '../../formatting/layout'
import { targetOf } from '../../scope'
import { type Platform, type Route, sendAsIs, type TextKind } from './platform'
import { knownTo, mendIncoming } from './qq-incoming'

/** For the time that a reply takes to get there. */
const MARGIN_MS = 2000
const MAX_REMEMBERED_CHANNELS = 1000
/** QQ reads these out of text as mentions and buttons. A zero-width space keeps them text. */
const LIVE_MARKUP = /<(?=qqbot-|[@#])|@(?=everyone)/g

/** The codes for a link to a domain that is not registered for the bot. */
const LINK_REFUSALS = [304003, 40034028, 40054010]
/** A URL, an IP address, or a word with an ending as short as that of most domains. */
const LIKELY_LINK = /:\/\/|\d\.\d+\.\d+\.\d|\.[a-z]{2,3}(?![a-z])/i
/** Keeps the number of a second try apart from those of the replies. */
const RETRY_SEQ_STEP = 1000

interface Post {
  content?: string
  msg_seq?: number
}

/** The adapter's calls that send a message. */
type Poster = (to: string, post: Post) => Promise<{ id?: string; ext_info?: { ref_idx?: string } }>
const POSTERS = ['sendMessage', 'sendPrivateMessage', 'sendDM']

/** The adapter counts a message's replies in `seq`, so those of other plugins are included. */
type Answerable = Session & { seq?: number }

/** By a bot's `config`: Koishi hands out the bot itself behind ever new proxies. */
const latestMessages = new WeakMap<object, LRUCache<string, Session>>()

/** A browser reads `。` in a domain, and `%2E` after it, as a dot. So a copied link still opens. */
function withoutDots(word: string): string {
  const pathStart = /[a-z\d]\.[\w.:-]{1,253}[/?#]/i.exec(word)
  const end = pathStart ? pathStart.index + pathStart[0].length : word.length
  const dot = /\.(?=[\w-])/g
  return word.slice(0, end).replace(dot, '。') + word.slice(end).replace(dot, '%2E')
}

/** A text, and its ever safer forms. QQ does not say what it takes for a link: `1.sh` is one. */
function formsOf(text: string): string[] {
  const cautious = text.replace(/[!-~]+/g, (it) => (LIKELY_LINK.test(it) ? withoutDots(it) : it))
  return [...new Set([text, cautious, cautious.replace(/(?<=\S)\.(?=[a-z])/gi, '。')])]
}

/** Which links a bot may send is known only to QQ, so a text is first tried as it is. */
async function postInSomeForm(send: Poster, to: string, post: Post): ReturnType<Poster> {
  if (!post.content) return send(to, post)
  let refusal: unknown
  for (const [tries, content] of formsOf(post.content).entries()) {
    const seq = post.msg_seq && post.msg_seq + tries * RETRY_SEQ_STEP
    try {
      return await send(to, { ...post, content, msg_seq: seq })
    } catch (error) {
      if (!LINK_REFUSALS.includes(Object(error).response?.data?.code)) throw error
      refusal = error
    }
  }
  throw refusal
}

/** Wraps the adapter's own calls, since a command's answer takes no other way that we can see. */
function watchPosts(ctx: Context, bot: Bot): void {
  const api: Record<string, Poster | undefined> = bot.internal ?? {}
  for (const name of POSTERS) {
    const send = api[name]?.bind(api)
    if (!send || Object.hasOwn(api, name)) continue
    api[name] = async (to, post) => {
      const sent = await postInSomeForm(send, to, post)
      const index = sent.ext_info?.ref_idx
      if (index) knownTo(bot).set(index, { id: sent.id, user: bot.user })
      return sent
    }
    ctx.on('dispose', () => void delete api[name])
  }
}

/** Keeps a channel's latest message, so that what answers no message can go as a reply to it. */
function rememberForReplies(session: Session): void {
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

function styleOf(kind: TextKind, { config }: Route): Style {
  return {
    limit: config.maxLength.qq,
    stripsMarkdown: kind === 'markdown',
    format: (text) => text.replace(LIVE_MARKUP, '$&\u200b'),
  }
}

/** A message holds one image, which the adapter joins to the text after it. */
function oneImageEach(message: h[]): h[][] {
  const [first, ...others] = message.filter(({ type }) => type === 'img')
  const rest = message.filter(({ type }) => type !== 'img')
  return [first ? [first, ...rest] : rest, ...others.map((image) => [image])]
}

/** Official QQ's groups and direct chats. */
export const qq: Platform = {
  install(ctx) {
    ctx.platform('qq', 'qqguild').on('before-send', ({ bot }) => watchPosts(ctx, bot))
  },

  mend(session) {
    if (mendIncoming(session)) rememberForReplies(session)
  },

  layOut(content, kind, route) {
    // The adapter sends neither mentions nor quotes here.
    const sendable = h.transform(content, {
      at: ({ name }) => (name ? h.text(`@${name}`) : false),
      quote: false,
    })
    const style = styleOf(kind, route)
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
  layOut: (content, kind, route) => layOut(content, styleOf(kind, route)),
  send: sendAsIs,
}
