import { messageOf, withDeadline } from '@agentdir/kit'
import { type Bot, type Session, Time, type Universal } from 'koishi'
import { LRUCache } from 'lru-cache'
import {
  type Channel,
  type Content,
  elementsOf,
  type Message,
  type Names,
  type Role,
  type User,
} from './discord-message'

const NAMES_FRESH_MS = 5 * Time.minute
const MAX_REMEMBERED_LISTS = 1000
const LOOKUP_TIMEOUT_MS = 5 * Time.second

/**
 * The adapter parses a member's text as markup. It also fetches the message that one refers to,
 * and drops both when it cannot. So it is shown none of that.
 */
const WITHHELD = { content: '', embeds: [], message_reference: undefined }

interface Api {
  getGuildRoles(guildId: string): Promise<Role[]>
  getGuildChannels(guildId: string): Promise<Channel[]>
  getChannelMessage(channelId: string, id: string): Promise<Message>
}

/** A subcommand, or a value that the member filled in. */
interface Option {
  name: string
  value?: unknown
  options?: Option[]
}

interface Interaction {
  data: { options?: Option[] }
  member?: { user: User; nick?: string; roles: string[] }
  /** Only in a direct chat. */
  user?: User
}

/** Each message as it came, by the payload that the adapter decodes. */
const originals = new WeakMap<object, Message>()
/** The edit that a bot's adapter is about to decode, by the bot's `config`. */
const edits = new WeakMap<object, Message>()

/** The roles and channels of a bot's servers, by the bot's `config`. */
const lists = new WeakMap<object, LRUCache<string, Promise<unknown[]>>>()

function withhold({ event, bot }: Session): void {
  const payload: Message = event._data
  if (!payload.author) return
  const original = { ...payload }
  // For the plugins that listen to Discord's own events.
  event._data = original
  originals.set(Object.assign(payload, WITHHELD), original)
  if (event._type === 'discord/message-update') edits.set(bot.config, payload)
}

/** An edit comes whole, yet the adapter fetches the message. This is what it gets instead. */
export function takeEdit(bot: Bot): Message | undefined {
  const edit = edits.get(bot.config)
  edits.delete(bot.config)
  return edit
}

/** A message is worth more than what could not be learned about it. */
async function lookUp<T>(bot: Bot, what: string, ask: (api: Api) => Promise<T>) {
  try {
    return await withDeadline({ ms: LOOKUP_TIMEOUT_MS }, () => ask(bot.internal))
  } catch (error) {
    bot.ctx.logger('agentdir-host').warn('Discord did not give %s: %s', what, messageOf(error))
    return undefined
  }
}

/** Messages that wait for the same list share one request, and keep their order. */
function listOf<T>(bot: Bot, what: string, ask: (api: Api) => Promise<T[]>): Promise<T[]> {
  const known =
    lists.get(bot.config) ?? new LRUCache({ max: MAX_REMEMBERED_LISTS, ttl: NAMES_FRESH_MS })
  lists.set(bot.config, known)
  const remembered = known.get(what)
  if (remembered) return remembered as Promise<T[]>
  const asking = lookUp(bot, what, ask).then((list) => {
    if (!list) known.delete(what)
    return list ?? []
  })
  known.set(what, asking)
  return asking
}

function holds(sign: string, message: Content | null | undefined): boolean {
  const forwarded = message?.message_snapshots ?? []
  return message?.content?.includes(sign) || forwarded.some((it) => holds(sign, it.message))
}

/** A forward refers to a message too, as does a post from a channel that this one follows. */
function quotedIdOf({ message_reference, message_snapshots, channel_id }: Message) {
  const isQuote = !message_snapshots?.length && message_reference?.channel_id === channel_id
  return isQuote ? message_reference.message_id : undefined
}

/** Asks for what a message names by its id alone. Most messages need nothing, and do not wait. */
function lookUpsFor(bot: Bot, message: Message, names: Names): Promise<unknown>[] {
  const { guild_id: guild, channel_id: channel, referenced_message: quoted } = message
  const mentions = (sign: string) => holds(sign, message) || holds(sign, quoted)
  const quotedId = quotedIdOf(message)
  const lookUps: Promise<unknown>[] = []
  if (guild && mentions('<@&')) {
    const roles = listOf(bot, `the roles of ${guild}`, (api) => api.getGuildRoles(guild))
    lookUps.push(roles.then((list) => (names.roles = list)))
  }
  if (guild && mentions('<#')) {
    const channels = listOf(bot, `the channels of ${guild}`, (api) => api.getGuildChannels(guild))
    lookUps.push(channels.then((list) => (names.channels = list)))
  }
  if (quotedId && quoted === undefined) {
    const found = lookUp(bot, `message ${quotedId}`, (api) =>
      api.getChannelMessage(channel, quotedId),
    )
    lookUps.push(found.then((it) => (message.referenced_message = it)))
  }
  return lookUps
}

function userOf({ id, username, global_name, bot = false }: User): Universal.User {
  return { id, name: username, nick: global_name ?? undefined, isBot: bot }
}

function quoteOf(message: Message, names: Names): Universal.Message | undefined {
  const quoted = message.referenced_message
  if (!quoted) {
    const id = quotedIdOf(message)
    return id ? { id, elements: [], content: '' } : undefined
  }
  const elements = elementsOf(quoted, names)
  return { id: quoted.id, user: userOf(quoted.author), elements, content: elements.join('') }
}

function restore(session: Session, payload: Message, message: Message): void {
  const { bot, event, type } = session
  originals.delete(payload)
  Object.assign(payload, message)
  // The adapter takes what has no member, such as a webhook's post, for a direct message.
  if (message.guild_id) session.isDirect = false
  const names: Names = { selfId: event.selfId, roles: [], channels: [] }
  function decode(): void {
    const elements = elementsOf(message, names)
    const quote = quoteOf(message, names)
    event.message = { ...event.message, elements, content: elements.join(''), quote }
  }

  const lookUps = lookUpsFor(bot, message, names)
  if (lookUps.length === 0) return decode()
  // Koishi passes no internal session on as a message, so this one waits and is dispatched anew.
  session.type = 'internal'
  Promise.all(lookUps)
    .then(() => {
      decode()
      session.type = type
      bot.dispatch(session)
    })
    .catch((error: unknown) => bot.ctx.logger('agentdir-host').warn(error))
}

function valuesOf(options: Option[] = []): Option[] {
  return options.flatMap((it) => (it.value === undefined ? valuesOf(it.options) : it))
}

/** The adapter gives the member no name, and moves an argument into the place of one left out. */
function mendCommand({ event, app }: Session, { member, user = member?.user, data }: Interaction) {
  if (user) event.user = userOf(user)
  if (member) event.member = { nick: member.nick, roles: member.roles.map((id) => ({ id })) }
  if (!event.argv) return
  const values = valuesOf(data.options)
  const declared = app.$commander.get(event.argv.name)?._arguments ?? []
  const args = declared.flatMap(({ name, variadic }) => {
    const value = values.find((it) => it.name === name?.toLowerCase())?.value
    return variadic && typeof value === 'string' ? value.split(/\s+/) : [value]
  })
  event.argv.arguments = args.slice(0, args.findLastIndex((it) => it !== undefined) + 1)
}

/** Decodes messages in the adapter's place. It meets each twice: as a payload, then as a session. */
export function mend(session: Session): void {
  const { _type, _data } = session.event
  if (_type === 'discord/message-create' || _type === 'discord/message-update') withhold(session)
  const original = _type === 'discord' && originals.get(_data.d)
  if (original) restore(session, _data.d, original)
  if (session.type === 'interaction/command' && _type === 'discord') mendCommand(session, _data.d)
}
