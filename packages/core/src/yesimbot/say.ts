import { messageOf } from '@agentdir/kit'
import { type Context, h } from 'koishi'
import { channelKey } from '../kernel/koishi/channel'
import type { Delivery, HostNeeds, Speech } from '../kernel/turn/host'
import { OWNER_FIELD, sessionKeyOf } from './history'
import { linkOf, serviceOf } from './host-link'
import { targetOf } from './records'

/** Sends, and sees to it that the model learns what was said in its name. */
export async function say(ctx: Context, needs: HostNeeds, speech: Speech): Promise<Delivery> {
  const { channel, agent, content, replyTo: session } = speech
  const messenger = serviceOf(ctx)?.messenger
  // Our host logs its own failures, and keeps the note itself.
  if (messenger?.send) {
    return messenger.send(targetOf(channel), content, { session, sessionKey: sessionKeyOf(agent) })
  }

  try {
    const bot = session?.bot ?? ctx.bots[`${channel.platform}:${channel.selfId}`]
    if (!bot) throw new Error(`the bot ${channel.selfId} is not there`)
    const referrer = session?.event.referrer
    const messageIds = await bot.sendMessage(channel.channelId, content, referrer, { session })
    if (messageIds.length === 0) throw new Error('the platform returned no message id')
    noteInHistory(ctx, needs, speech)
    return { delivered: true, messageIds }
  } catch (error) {
    const reason = messageOf(error)
    needs.log.warn('not-sent', { channel: channel.channelId, reason })
    return { delivered: false, error: reason }
  }
}

function noteInHistory(ctx: Context, needs: HostNeeds, { channel, agent, content }: Speech): void {
  // A post would set the channel up, past the host's allow-list, and on G1 without our Will.
  if (!linkOf(ctx).channels.has(channelKey(channel))) return
  const text = h.select(content, 'text').map(({ attrs }) => attrs.content)
  if (text.length === 0) return

  const event = {
    ...targetOf(channel),
    eventType: 'agentdir.sent',
    text: `Already sent in your name: ${text.join('')}`,
    timestamp: needs.now(),
    [OWNER_FIELD]: sessionKeyOf(agent),
  }
  // Not awaited: from inside one of the channel's hooks, that would wait for itself.
  serviceOf(ctx)
    ?.messenger.post(event, { trigger: false })
    .catch((error) => needs.log.unexpected('cannot note a sent message', error))
}
