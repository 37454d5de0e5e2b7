import type { Channel } from '../../kernel/koishi/channel'
import type { Turn } from '../../kernel/turn/turn'

export const REACTION_RULES =
  'To react to the message that you are answering, write [react: 👍] with one emoji, with or without words.'

/** How each platform that has reactions names an emoji. */
const EMOJI_IDS = new Map<string, (emoji: string) => string>([
  // The adapter puts it into the address as it is.
  ['discord', encodeURIComponent],
  ['onebot', (emoji) => String(emoji.codePointAt(0))],
])

export function hasReactions({ platform, direct }: Channel): boolean {
  // QQ has them in groups alone.
  return EMOJI_IDS.has(platform) && !(platform === 'onebot' && direct)
}

/** Reacts to the latest message that the turn answers. Gives the emoji, if there was both. */
export async function react(
  { channel, session, askedBy }: Turn,
  wish: string,
): Promise<string | undefined> {
  const emoji = [...new Intl.Segmenter().segment(wish.slice(0, 100))]
    .map(({ segment }) => segment)
    .find((segment) => /\p{Extended_Pictographic}/u.test(segment))
  const messageId = askedBy.findLast(Boolean)
  const idOf = EMOJI_IDS.get(channel.platform)
  if (!emoji || !session || !messageId || !idOf) return undefined
  await session.bot.createReaction(channel.channelId, messageId, idOf(emoji))
  return emoji
}
