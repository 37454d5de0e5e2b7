import { type Bot, h, type Session, type Universal } from 'koishi'
import { LRUCache } from 'lru-cache'
import { parsed } from '../../json'
import { ChannelType } from '../../scope'

const MAX_REMEMBERED_MESSAGES = 5000

const MENTION = 'GROUP_AT_MESSAGE_CREATE'
/** Any message of a group whose owner lets the bot see them all, mentions included. */
const GROUP_TALK = 'GROUP_MESSAGE_CREATE'
const MESSAGE_EVENTS = [MENTION, GROUP_TALK, 'C2C_MESSAGE_CREATE']
const TAG = /(<@!?[\w-]+>|<faceType=[^<>]*>)/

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

interface Known {
  id?: string
  user?: Universal.User
  mentionsBot?: boolean
}

/** By id, and by the index with which QQ names a quoted message. */
const knownMessages = new WeakMap<object, LRUCache<string, Known>>()

export function knownTo({ config }: Bot): LRUCache<string, Known> {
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
  const { text } = Object(parsed(Buffer.from(ext, 'base64').toString()))
  return h('face', { id, name: text || undefined })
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

/** False for one that was read before. */
function readMessage(session: Session, eventName: string, raw: RawMessage): boolean {
  const { bot, event, selfId } = session
  const mentionsBot =
    eventName === MENTION || !!raw.mentions?.some((it) => it.is_you && it.scope !== 'all')
  const known = knownTo(bot)
  const keys = [raw.id, sceneValue(raw, 'msg_idx') ?? raw.id]
  const earlier = keys.map((key) => known.get(key)).find(Boolean)
  if (earlier && (earlier.mentionsBot || !mentionsBot)) {
    // It came in both forms. Koishi takes an internal session for no message.
    Object.assign(event, { type: 'internal', _type: 'qq/repeated-message' })
    return false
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
  return true
}

/** Fills in what the adapter leaves out of a session. True if that is a new message. */
export function mendIncoming(session: Session): boolean {
  const { type, _type, _data } = session.event
  if (_type === 'qq/group-message-create') {
    dispatchGroupTalk(session.bot, _data)
    return false
  }
  if (type !== 'message-created' || !MESSAGE_EVENTS.includes(_data?.t)) return false
  return readMessage(session, _data.t, _data.d)
}
