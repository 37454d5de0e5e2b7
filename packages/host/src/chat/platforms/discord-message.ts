import { h } from 'koishi'

/** Code, and what follows a backslash, is text. */
const LITERAL = /\\[^]|```[^]+?```|``[^]+?``|`[^`]+`/
const TAG = /<(?<sign>@[!&]?|#|a?:(?<emoji>\w{2,32}):)(?<id>\d{1,20})>|@(?<crowd>everyone|here)/
const LITERAL_OR_TAG = new RegExp(`${LITERAL.source}|${TAG.source}`, 'g')

/** What Discord shows for those types of message that it words itself. */
const NOTICES: Record<number, string> = {
  6: 'pinned a message',
  7: 'joined the server',
  8: 'boosted the server',
  18: 'started a thread',
}

export interface User {
  id: string
  username: string
  global_name?: string | null
  bot?: boolean
  member?: { nick?: string | null }
}

export interface Role {
  id: string
  name: string
  /** Discord makes a role for each bot, which nobody else can be given. */
  tags?: { bot_id?: string }
}

export interface Channel {
  id: string
  name: string
}

interface Attachment {
  url: string
  proxy_url?: string
  filename?: string
  content_type?: string
  size?: number
  width?: number | null
  height?: number | null
  duration_secs?: number
}

interface Embed {
  title?: string
  description?: string
  url?: string
  author?: { name: string }
  fields?: { name: string; value: string }[]
  footer?: { text: string }
  image?: { url: string; proxy_url?: string }
  thumbnail?: { url: string; proxy_url?: string }
  video?: { url?: string; proxy_url?: string }
}

/** The layout that newer bots send in the place of text and embeds. */
interface Component {
  content?: string
  components?: Component[]
}

interface PollMedia {
  text?: string
  emoji?: { name?: string | null }
}

/** What a message holds. A forward's copy of one has no more than this. */
export interface Content {
  type?: number
  content?: string
  mentions?: User[]
  mention_roles?: string[]
  mention_everyone?: boolean
  mention_channels?: Channel[]
  attachments?: Attachment[]
  embeds?: Embed[]
  components?: Component[]
  sticker_items?: { id: string; name: string }[]
  poll?: { question: PollMedia; answers: { poll_media: PollMedia }[] }
  message_snapshots?: { message: Content }[]
}

export interface Message extends Content {
  id: string
  channel_id: string
  guild_id?: string
  author: User
  message_reference?: { message_id?: string; channel_id?: string }
  /** Null if it was deleted, and missing if Discord did not look. */
  referenced_message?: Message | null
}

/** What gives names to the ids in a message. */
export interface Names {
  selfId: string
  roles: Role[]
  channels: Channel[]
}

function userMention(id: string, message: Content): h {
  const user = message.mentions?.find((it) => it.id === id)
  return h.at(id, { name: user?.member?.nick || user?.global_name || user?.username })
}

/** Discord's picker offers the bot's role ahead of the bot, and under the same name. */
function roleMention(id: string, { roles, selfId }: Names): h {
  const { name, tags } = roles.find((it) => it.id === id) ?? {}
  return h('at', tags?.bot_id === selfId ? { id: selfId, name } : { role: id, name })
}

function elementOfTag(tag: Partial<Record<string, string>>, message: Content, names: Names) {
  const { sign, emoji, id, crowd } = tag
  // From one who may not call everyone, it is a word like any other.
  if (crowd && message.mention_everyone) return h('at', { type: crowd === 'here' ? crowd : 'all' })
  if (!sign || !id) return undefined
  if (emoji) {
    const attrs = { id, name: emoji, animated: sign.startsWith('a'), platform: 'discord' }
    return h('face', attrs, h.image(`https://cdn.discordapp.com/emojis/${id}.webp`))
  }
  if (sign === '@&') return roleMention(id, names)
  if (sign !== '#') return userMention(id, message)
  const channels = [...(message.mention_channels ?? []), ...names.channels]
  return h.sharp(id, { name: channels.find((it) => it.id === id)?.name })
}

function typedElements(message: Content, names: Names): h[] {
  const { content = '' } = message
  const elements: h[] = []
  let start = 0
  for (const { 0: found, index, groups = {} } of content.matchAll(LITERAL_OR_TAG)) {
    const element = elementOfTag(groups, message, names)
    if (!element) continue
    if (index > start) elements.push(h.text(content.slice(start, index)))
    elements.push(element)
    start = index + found.length
  }
  return start < content.length ? [...elements, h.text(content.slice(start))] : elements
}

function attachmentElement(attachment: Attachment): h {
  const { url, proxy_url, filename, content_type: type, size, width, height } = attachment
  const attrs = { src: url, proxy_url, file: filename, type, size, width, height }
  if (type?.startsWith('audio/'))
    return h('audio', { ...attrs, duration: attachment.duration_secs })
  if (width && type?.startsWith('image/')) return h('img', attrs)
  return h(width && type?.startsWith('video/') ? 'video' : 'file', attrs)
}

/** Text that the member did not type, on lines of its own. */
function labelled(label: string, lines: (string | undefined)[]): h[] {
  const text = lines.filter(Boolean).join('\n')
  return text ? [h.text(`\n[${label}] ${text}`)] : []
}

function embedElements(embed: Embed, { content = '' }: Content): h[] {
  const { author, title, description, fields = [], footer, url, image, thumbnail, video } = embed
  const pairs = fields.map(({ name, value }) => `${name}: ${value}`)
  const pictures = [image, thumbnail].flatMap((it) => it ?? [])
  const lines = [author?.name, title, description, ...pairs, footer?.text].filter(Boolean)
  // As text, the preview of a link would become part of the command that holds the link.
  const words =
    url && content.includes(url)
      ? lines.length > 0
        ? [h('embed', { summary: lines.join('\n') })]
        : []
      : labelled('embed', [...lines, url])
  return [
    ...words,
    ...pictures.map(({ url, proxy_url }) => h('img', { src: url, proxy_url })),
    ...(video ? [h('video', { src: video.url, proxy_url: video.proxy_url })] : []),
  ]
}

function textsOf({ content, components = [] }: Component): (string | undefined)[] {
  return [content, ...components.flatMap(textsOf)]
}

function pollLines({ poll }: Content): string[] {
  if (!poll) return []
  const wordsOf = ({ emoji, text }: PollMedia) => [emoji?.name, text].filter(Boolean).join(' ')
  return [wordsOf(poll.question), ...poll.answers.map((it) => `- ${wordsOf(it.poll_media)}`)]
}

/** A mention in it was made elsewhere, and calls nobody here. */
function forwardElements(message: Content, names: Names): h[] {
  const elements = h.transform(elementsOf(message, names), {
    at: ({ name, id, role, type }) => h.text(`@${name ?? id ?? role ?? type}`),
  })
  return [h.text('\n[forwarded] '), ...elements]
}

export function elementsOf(message: Content, names: Names): h[] {
  const { sticker_items = [], attachments = [], embeds = [], components = [] } = message
  const typed = typedElements(message, names)
  const files = [
    ...sticker_items.flatMap(({ id, name }) => [
      h('sticker', { id, name }),
      h.image(`https://media.discordapp.net/stickers/${id}.webp?size=160`),
    ]),
    ...attachments.map(attachmentElement),
  ]
  // Koishi would take a file for the end of a command's last word.
  const gap = typed.length > 0 && files.length > 0 ? [h.text(' ')] : []
  return [
    ...typed,
    ...gap,
    ...files,
    ...labelled('notice', [NOTICES[message.type ?? 0]]),
    ...labelled('poll', pollLines(message)),
    ...labelled('embed', components.flatMap(textsOf)),
    ...embeds.flatMap((embed) => embedElements(embed, message)),
    ...(message.message_snapshots ?? []).flatMap((it) => forwardElements(it.message, names)),
  ]
}
