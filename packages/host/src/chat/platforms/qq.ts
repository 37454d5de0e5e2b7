import { type Bot, type Context, h, type Session, Time, type Universal } from 'koishi'
import { LRUCache } from 'lru-cache'
import { layOut, type Style } from '../../formatting/layout'
import { ChannelType, targetOf } from '../../scope'
import { type Platform, type Route, sendAsIs, type TextKind } from './platform'

/** For the time that a reply takes to get there. */
const MARGIN_MS = 2000
const MAX_REMEMBERED_CHANNELS = 1000
/** QQ reads these out of text as mentions and buttons. A zero-width space keeps them text. */
const LIVE_MARKUP = /<(?=qqbot-|[@#])|@(?=everyone)/g

const MAX_REMEMBERED_MESSAGES = 5000

const MENTION = 'GROUP_AT_MESSAGE_CREATE'
/** Any message of a group whose owner lets the bot see them all, mentions included. */
const GROUP_TALK = 'GROUP_MESSAGE_CREATE'
const MESSAGE_EVENTS = [MENTION, GROUP_TALK, 'C2C_MESSAGE_CREATE']
const TAG = /(<@!?[\w-]+>|<faceType=[^<>]*>)/

/** The codes for a link to a domain that is not registered for the bot. */
const LINK_REFUSALS = [304003, 40034028, 40054010]
/** A URL, an IP address, or a word with an ending as short as that of most domains. */
const LIKELY_LINK = /:\/\/|\d\.\d+\.\d+\.\d|\.[a-z]{2,3}(?![a-z])/i
/** Keeps the number of a second try apart from those of the replies. */
const RETRY_SEQ_STEP = 1000

interface RawUser {
  id: string
  username?: string
  bot?: boolean
  member_role?: 'owner' | 'admin' | 'member'
}

interface RawContent {
  author?: RawUser
  content?: string
  attachments?: {
    content_type: string
    url: string
    filename?: string
    voice_wav_url?: string
    asr_refer_text?: string
  }[]
  ark_data?: { prompt?: string; fields?: Record<string, string | undefined> }
  /** A mention of everyone has the scope `all`, and `is_you` too. */
  mentions?: (Partial<RawUser> & { is_you?: boolean; scope?: string })[]
}

interface RawMessage extends RawContent {
  id: string
  author: RawUser
  timestamp: string
  group_id?: string
  group_openid?: string
  /** As `name=value`. */
  message_scene?: { ext?: string[] }
  /** The first is the message that is quoted. */
  msg_elements?: RawContent[]
}

interface Post {
  content?: string
  msg_seq?: number
}

/** The adapter's calls that send a message. */
type Poster = (to: string, post: Post) => Promise<{ id?: string; ext_info?: { ref_idx?: string } }>
const POSTERS = ['sendMessage', 'sendPrivateMessage', 'sendDM']

interface Known {
  id?: string
  user?: Universal.User
  mentionsBot?: boolean
}

/** The adapter counts a message's replies in `seq`, so those of other plugins are included. */
type Answerable = Session & { seq?: number }

/** By a bot's `config`: Koishi hands out the bot itself behind ever new proxies. */
const latestMessages = new WeakMap<object, LRUCache<string, Session>>()

/** By id, and by the index with which QQ names a quoted message. */
const knownMessages = new WeakMap<object, LRUCache<string, Known>>()

function knownTo({ config }: Bot): LRUCache<string, Known> {
  const known = knownMessages.get(config) ?? new LRUCache({ max: MAX_REMEMBERED_MESSAGES })
  knownMessages.set(config, known)
  return known
}

function sceneValue({ message_scene }: RawMessage, name: string): string | undefined {
  return message_scene?.ext?.find((it) => it.startsWith(`${name}=`))?.slice(name.length + 1)
}

function userOf({ id, username, bot }: RawUser): Universal.User {
  return { id, name: username || undefined, isBot: bot }
}

/** Its name is in `ext`, as JSON in base64. A member can type such a tag with anything in it. */
function faceOf(tag: string): h {
  const [, id] = /faceId="(\d+)"/.exec(tag) ?? []
  const [, ext = ''] = /ext="([^"]*)"/.exec(tag) ?? []
  try {
    const { text } = JSON.parse(Buffer.from(ext, 'base64').toString())
    return h('face', { id, name: text || undefined })
  } catch {
    return h('face', { id })
  }
}

/** In a group the bot has an id other than its own. A tag that QQ does not list was only typed. */
function mentionOf(tag: string, { mentions }: RawContent, selfId: string): h {
  const id = tag.replace(/[<@!>]/g, '')
  const mention = mentions?.find((it) => (it.scope === 'all' ? 'all' : it.id) === id)
  if (!mention) return h.text(tag)
  if (id === 'all') return h('at', { type: 'all' })
  return mention.is_you ? h.at(selfId) : h.at(id, { name: mention.username })
}

function elementsOf(raw: RawContent, selfId: string): h[] {
  if (raw.ark_data) {
    // The text beside a card is only a summary of it.
    const { prompt, fields: { title, desc, address, source, tag, jump_url } = {} } = raw.ark_data
    const text = desc || address
    return [h('card', { title: title || prompt, text, from: source || tag, link: jump_url })]
  }
  const pieces = (raw.content ?? '').replace(/^\s+(?=<@)/, '').split(TAG)
  const written = pieces.flatMap((piece, index) => {
    if (index % 2 === 0) return piece ? h.text(piece) : []
    return piece.startsWith('<@') ? mentionOf(piece, raw, selfId) : faceOf(piece)
  })
  const attached = (raw.attachments ?? []).map(({ content_type, url, filename, ...voice }) => {
    if (content_type.startsWith('image')) return h.image(url)
    if (content_type.startsWith('video')) return h.video(url)
    if (content_type !== 'voice') return h.file(url, { filename })
    return h.audio(voice.voice_wav_url || url, { transcript: voice.asr_refer_text })
  })
  return [...written, ...attached]
}

function quoteOf(raw: RawMessage, bot: Bot): Universal.Message | undefined {
  const index = sceneValue(raw, 'ref_msg_idx')
  if (!index) return undefined
  const [quoted = {}] = raw.msg_elements ?? []
  const { id = index, user = quoted.author && userOf(quoted.author) } =
    knownTo(bot).get(index) ?? {}
  const elements = elementsOf(quoted, bot.selfId)
  return { id, user, elements, content: elements.join('') }
}

/** The adapter makes no session of these. `readMessage` fills this one in, as it does the others. */
function dispatchGroupTalk(bot: Bot, raw: RawMessage): void {
  const id = raw.group_id ?? raw.group_openid ?? ''
  const session = bot.session({
    type: 'message',
    timestamp: Date.parse(raw.timestamp) || Date.now(),
    channel: { id, type: ChannelType.TEXT },
    guild: { id },
    message: { id: raw.id },
  })
  session.setInternal('qq', { t: GROUP_TALK, d: raw })
  bot.dispatch(session)
}

function readMessage(session: Session, eventName: string, raw: RawMessage): void {
  const { bot, event, selfId } = session
  const mentionsBot =
    eventName === MENTION || !!raw.mentions?.some((it) => it.is_you && it.scope !== 'all')
  const known = knownTo(bot)
  const keys = [raw.id, sceneValue(raw, 'msg_idx') ?? raw.id]
  const earlier = keys.map((key) => known.get(key)).find(Boolean)
  if (earlier && (earlier.mentionsBot || !mentionsBot)) {
    // It came in both forms. Koishi takes an internal session for no message.
    Object.assign(event, { type: 'internal', _type: 'qq/repeated-message' })
    return
  }

  event.user = { ...event.user, ...userOf(raw.author) }
  for (const key of keys) known.set(key, { id: raw.id, user: event.user, mentionsBot })
  const { member_role: role } = raw.author
  if (role) event.member = { roles: [{ id: role }] }
  const elements = elementsOf(raw, selfId)
  // QQ takes a mention of the bot off the start of the text.
  if (mentionsBot && !elements.some(({ type, attrs }) => type === 'at' && attrs.id === selfId)) {
    elements.unshift(h.at(selfId))
  }
  const quote = quoteOf(raw, bot)
  event.message = { ...event.message, elements, content: elements.join(''), quote }
  rememberForReplies(session)
}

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
    const { type, _type, _data } = session.event
    if (_type === 'qq/group-message-create') dispatchGroupTalk(session.bot, _data)
    else if (type === 'message-created' && MESSAGE_EVENTS.includes(_data?.t)) {
      readMessage(session, _data.t, _data.d)
    }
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
