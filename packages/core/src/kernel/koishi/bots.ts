import { type Bot, Channel as KoishiChannel, type Context, type Session } from 'koishi'
import type { Channel } from './channel'

/** Koishi's `Status.ONLINE`, which is a const enum. */
export const ONLINE = 1

export function botOf(
  ctx: Context,
  { platform, selfId }: Pick<Channel, 'platform' | 'selfId'>,
): Bot | undefined {
  return ctx.bots.find((bot) => bot.platform === platform && bot.selfId === selfId)
}

/** Whether a bot wrote the message, by the platform's word or as one of this app's own. */
export function isFromBot({ event: { user, platform }, app }: Session): boolean {
  return Boolean(user?.isBot || botOf(app, { platform, selfId: user?.id ?? '' }))
}

export function isOnline(ctx: Context, channel: Channel): boolean {
  const bot = botOf(ctx, channel)
  // The console's sandbox never sets a status. Its bot is there for as long as its page is open.
  return bot !== undefined && (bot.status === ONLINE || channel.platform.startsWith('sandbox:'))
}

/** Whether Koishi has been told to ignore a channel, or to say nothing in it. */
export function isSwitchedOff(row: Pick<KoishiChannel, 'flag'> | undefined): boolean {
  const { ignore, silent } = KoishiChannel.Flag
  return Boolean(row && row.flag & (ignore | silent))
}
