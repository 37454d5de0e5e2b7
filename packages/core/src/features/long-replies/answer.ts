import { type Bot, h } from 'koishi'
import type { Channel } from '../../kernel/koishi/channel'

/** About a phone's screen of chat. A Chinese character is two columns wide. */
const MAX_COLUMNS = 800
const MAX_LINES = 20
const WIDE = /[\u2e80-\ud7ff\uff00-\uff60]/g
/** Each costs a call to the platform. */
const MAX_NAMES = 20

const CODE = /(?<fence>`{3,12}|~{3,12})[^]*?(?:\k<fence>|$)|`[^`\n]+`/
const TAG = /<(?<type>at|quote|img|file|face|message)(?:\s[^<>]*)?\/>/
const MARKDOWN_IMAGE = /!\[[^[\]\n]*\]\([^\s()[]+\)/
const CODE_OR_TAG = new RegExp(`${CODE.source}|(?<tag>${TAG.source}|${MARKDOWN_IMAGE.source})`, 'g')
/** Members choose their names, so these must not make a tag, a link or a table's cell. */
const MARKUP = /[<>[\]*`|\\/\n]/g

export function isLong(markdown: string): boolean {
  const words = markdown.replace(new RegExp(TAG, 'g'), '')
  const columns = words.length + (words.match(WIDE)?.length ?? 0)
  return columns > MAX_COLUMNS || words.split('\n').filter((it) => it.trim()).length > MAX_LINES
}

async function nameOf(id: string, { guildId }: Channel, bot?: Bot): Promise<string> {
  try {
    const member = guildId ? await bot?.getGuildMember(guildId, id) : undefined
    return member?.nick || member?.user?.name || id
  } catch {
    // Not every platform tells names, and the mention itself follows.
    return id
  }
}

/**
 * A mention within a bundle or a picture notifies nobody, and an image is the host's to fetch. So
 * their `tags` go in a message of their own, and the `words` get a name in a mention's place.
 */
export async function takeOutTags(
  markdown: string,
  channel: Channel,
  bot?: Bot,
): Promise<{ words: string; tags: string }> {
  const found = [...markdown.matchAll(CODE_OR_TAG)].flatMap(({ groups: { tag, type } = {} }) =>
    tag ? { tag, type } : [],
  )
  const tagsOf = (wanted: (type?: string) => boolean): string[] => [
    ...new Set(found.flatMap(({ tag, type }) => (wanted(type) ? tag : []))),
  ]
  const standIns = new Map(tagsOf((type) => type === 'message').map((tag) => [tag, '\n\n']))
  const naming = tagsOf((type) => type === 'at').map(async (tag, index) => {
    const { id = 'all' } = h.parse(tag)[0]?.attrs ?? {}
    const name = index < MAX_NAMES ? await nameOf(String(id), channel, bot) : String(id)
    standIns.set(tag, `@${name.replace(MARKUP, ' ')}`)
  })
  await Promise.all(naming)

  const taken = new Set(found.map(({ tag }) => tag))
  const words = markdown.replace(CODE_OR_TAG, (it) =>
    taken.has(it) ? (standIns.get(it) ?? '') : it,
  )
  const shown = tagsOf((type) => type !== 'message' && type !== 'quote')
  // A quote alone makes no message.
  const quote = shown.length > 0 ? tagsOf((type) => type === 'quote').slice(0, 1) : []
  return { words, tags: quote.join('') + shown.join(' ') }
}
