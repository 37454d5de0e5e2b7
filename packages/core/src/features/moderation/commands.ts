import { messageOf } from '@agentdir/kit'
import type { Context } from 'koishi'
import { forChatAdmins, sessionOf } from '../../kernel/commands/reply'
import type { Log } from '../../kernel/koishi/log'

/** `agentdir.recall` takes back the bot's own words, so it needs no model, block or grant. */
export function registerRecallCommand(ctx: Context, log: Log): void {
  // A slash command cannot quote.
  ctx.command('agentdir.recall', { ...forChatAdmins(), slash: false }).action(async (argv) => {
    const session = sessionOf(argv)
    const { bot, quote, channelId = '' } = session
    if (!quote?.id) return session.i18n('.no-quote')
    if (quote.user?.id !== session.selfId) return session.i18n('.not-mine')
    try {
      await bot.deleteMessage(channelId, quote.id)
      return undefined
    } catch (error) {
      log.warn('recall-failed', { channel: channelId, reason: messageOf(error) })
      return session.i18n('.failed')
    }
  })
}
