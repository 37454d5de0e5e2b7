import type { ChannelScope, EventRecord, MessageRecord } from '@agentdir/host-api'
import { isRecord } from '@agentdir/kit'
import { h, type Session } from 'koishi'
import { isBareMention, typedText } from '../kernel/chat/recalls'
import { type Caller, type Channel, DIRECT, TEXT } from '../kernel/koishi/channel'
import type { Members } from '../kernel/koishi/members'
import type { Cause } from '../kernel/turn/turn'
import type { Heard } from '../kernel/will/policy'
import { type HostLink, sentKey } from './host-link'

/** What a host is given as the reason when we end its turn. */
export const STOPPED = 'agentdir stopped this turn'

type Target = Pick<EventRecord, 'platform' | 'selfId' | 'channel' | 'guild' | 'user'>

export function channelOfScope(scope: ChannelScope, selfId = scope.selfId ?? ''): Channel {
  const { platform, channelId, guildId, userId } = scope
  return { platform, channelId, selfId, direct: scope.type === 'direct', guildId, userId }
}

export function channelOfRecord({
  platform,
  selfId,
  channel,
}: Pick<MessageRecord, 'platform' | 'selfId' | 'channel'>): Channel {
  const direct = channel.type === DIRECT
  return { platform, channelId: channel.id, selfId, direct }
}

/** The fields by which `messenger` finds a channel. Without guild or user, G3 would find another. */
export function targetOf({
  platform,
  selfId,
  channelId,
  direct,
  guildId,
  userId,
}: Channel): Target {
  return {
    platform,
    selfId,
    channel: { id: channelId, type: direct ? DIRECT : TEXT },
    guild: guildId ? { id: guildId } : undefined,
    user: userId ? { id: userId } : undefined,
  }
}

/** A message whose session cannot be found has a sender, but no rights. */
export function causeOfRecord(
  record: MessageRecord,
  link: HostLink,
  members: Members,
): Cause & { caller: Caller } {
  const { id, name = id } = record.user
  const session = link.incoming
    .in(channelOfRecord(record))
    .find(({ event }) => event.message?.id === record.messageId && event.user?.id === id)
  const caller = session ? members.callerOf(session) : { id, name, isAdmin: false, authority: 0 }
  return { origin: 'message', caller, session }
}

export function heardOfRecord(
  record: MessageRecord,
  session: Session | undefined,
  link: HostLink,
  busy: boolean,
): Heard {
  const { platform, selfId, channel, user, messageId } = record
  const elements = record.elements.filter(({ type }) => type !== 'quote')
  const event = session?.event
  const quote = event?.message?.quote
  // Koishi drops a bot's own messages, and each look at a bot goes through slow proxies.
  const otherBots = link.bots.length > 1 ? link.bots : []
  const isOurBot = otherBots.some((bot) => bot.platform === platform && bot.selfId === user.id)
  const named = [...h.select(elements, 'at').map(({ attrs }) => attrs.id), quote?.user?.id]
  const addressees = [...new Set(named)].filter((id) => id && id !== selfId && id !== user.id)
  return {
    ...(addressees.length > 0 && { addressees }),
    id: messageId,
    senderId: user.id,
    senderIsBot: Boolean(event?.user?.isBot || isOurBot),
    text: typedText(elements),
    direct: channelOfRecord(record).direct,
    mentionsBot: h.select(elements, 'at').some(({ attrs }) => attrs.id === selfId),
    quotesBot: quote?.user
      ? quote.user.id === selfId
      : link.sent.has(sentKey(platform, channel.id, quote?.id ?? '')),
    bare: isBareMention(record.elements, selfId, session) || undefined,
    busy,
  }
}

/** The errors with which YesImBot reports a failed delivery, though no message was refused. */
const FALSE_ALARMS = [
  STOPPED,
  // G1 and G3, when a turn is aborted.
  'Agent turn aborted',
  'send_message aborted',
  // G1 at a9d9ac2, when a turn ends and nothing is waiting to be sent.
  "Cannot read properties of undefined (reading 'segments')",
]

export function isFalseAlarm(record: unknown): boolean {
  const delivery = isRecord(record) ? record.delivery : undefined
  const { error, segmentTotal } = isRecord(delivery) ? delivery : {}
  if (!isRecord(error)) return false
  // Without a part, it is the turn that has failed, as its own record says.
  return segmentTotal === 0 || FALSE_ALARMS.some((text) => String(error.message).includes(text))
}
