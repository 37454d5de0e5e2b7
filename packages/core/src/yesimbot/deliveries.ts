import { randomUUID } from 'node:crypto'
import type { EventRecord } from '@agentdir/host-api'
import { isRecord } from '@agentdir/kit'
import type { Context, Universal } from 'koishi'
import type { Kernel } from '../kernel/kernel'
import { channelKey, channelOf } from '../kernel/koishi/channel'
import type { HostChannel } from './host-channel'
import { type HostLink, linkOf, sentKey } from './host-link'
import { channelOfRecord, isFalseAlarm } from './records'

/** G1 announces no delivery, but Koishi and its adapters do. */
export function followSending(ctx: Context): void {
  const link = linkOf(ctx)

  /** An outgoing session need not say whether its channel is direct. */
  function hostedAt(event: Universal.Event): HostChannel[] {
    const channel = channelOf({ event })
    return [false, true].flatMap(
      (direct) => link.channels.get(channelKey({ ...channel, direct })) ?? [],
    )
  }

  // Koishi drops a message when a listener answers true.
  ctx.on('before-send', ({ event, elements = [] }, options) => {
    const hosted = hostedAt(event)
    if (hosted.some(({ replies }) => !replies.letsPass(elements, options.session?.event)))
      return true
    // Official QQ takes nothing but answers, and its adapter looks here for what is answered.
    const answered = hosted.find(({ answering }) => answering)?.answering
    if (answered && answered.selfId === event.selfId) options.session ??= answered as never
    return false
  })
  ctx.on('send', ({ event }) => {
    const { platform, channelId } = channelOf({ event })
    const messageId = event.message?.id
    if (!messageId) return
    link.sent.set(sentKey(platform, channelId, messageId), true)
    for (const { replies, running, previous } of hostedAt(event)) {
      const sender = replies.leaving ?? running ?? previous?.running
      replies.leaving = undefined
      if (sender?.delivery === 'unconfirmed') sender.noteDelivery('delivered')
    }
  })
}

/** Takes note of a `delivery.failed`, which may come after its turn has been recorded. */
export function hearFailure(link: HostLink, { ledger }: Kernel, event: EventRecord): void {
  const hosted = link.channels.get(channelKey(channelOfRecord(event)))
  if (!hosted || isFalseAlarm(event)) return
  const { running, previous, replies } = hosted
  const { turnId, error } = isRecord(event.delivery) ? event.delivery : {}
  // Some hosts leave the turn's id out.
  const ended = [replies.leaving?.afterEnd(), previous].find(
    (it) => it && (!turnId || turnId === it.hostTurnId),
  )
  replies.giveUp(turnId)
  if (running && (!turnId || turnId === running.id)) return running.noteDelivery('failed')
  if (!ended) return
  ended.running?.noteDelivery('failed')
  ledger.write({
    ...ended.heading,
    id: randomUUID(),
    kind: 'delivery',
    error: String(isRecord(error) ? error.message : error),
  })
}
