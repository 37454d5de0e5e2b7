import type { HostEvents, MessageInput, YesImBot } from '@agentdir/host-api'
import type { Context } from 'koishi'
import type { Kernel } from '../kernel/kernel'
import { type Channel, channelKey, channelOf } from '../kernel/koishi/channel'
import type { Cause } from '../kernel/turn/turn'
import { hearFailure } from './deliveries'
import { EVENT, type HostChannel } from './host-channel'
import { linkOf, sentKey } from './host-link'
import type { Joiner } from './host-turn'
import { keepImages } from './images'
import { seeItAnsweredIfWilled } from './late-messages'
import { createLimitReporter, findLimits } from './limits'
import { POST_FIELD } from './messenger'
import { causeOfRecord, channelOfRecord, channelOfScope, heardOfRecord } from './records'
import { standInForWill } from './will'

/** Follows what the host announces on Koishi's event bus: inputs, and what became of replies. */
export function followHost(ctx: Context, service: YesImBot, kernel: Kernel): void {
  const link = linkOf(ctx)
  const report = createLimitReporter(kernel)

  function joinedFor(channel: Channel): HostChannel | undefined {
    const key = channelKey(channel)
    const hosted = link.channels.get(key)
    if (!hosted && !service.agent.refresh) link.missed.add(key)

    const [session] = link.incoming.in(channel)
    const known = hosted?.channel ?? (session ? channelOf(session) : channel)
    report(known, findLimits(service, link, known))
    return hosted
  }

  function hearMessage(input: MessageInput): void {
    const { data } = input
    const hosted = joinedFor(channelOfRecord(data))
    if (!hosted) return
    const cause = causeOfRecord(data, link, kernel.members)
    const deciding = hosted.standsInForWill
      ? standInForWill({ service, link, kernel, hosted }, input, cause).catch((error) =>
          kernel.log.unexpected('cannot decide on a message', error),
        )
      : undefined
    hosted.latest = { cause, deciding }
    if (hosted.hasOtherWill) hearBesideWill(hosted, input, cause)
    // Another Will does not tell us who joins, so everyone who speaks during a turn may have.
    if (!hosted.hasOurWill) hosted.running?.turn?.join(cause.caller)
    // If the host asks our Will, it does so next, which corrects this.
    hosted.hasOurWill ??= false
  }

  /** Another Will does not say what it takes as addressed, so this goes by what is plainly so. */
  function hearBesideWill(hosted: HostChannel, input: MessageInput, cause: Cause & Joiner): void {
    const turn = hosted.newTurn(cause)
    const { id, text, direct, mentionsBot } = heardOfRecord(input.data, cause.session, link, false)
    if (turn) kernel.turns.overhear(turn, { id, text })
    if (!turn || !(direct || mentionsBot) || kernel.holds.on(turn.channel)) return
    kernel.turns
      .hear(turn, { text, images: () => keepImages(hosted, input) })
      .catch((error) => kernel.log.report('cannot keep a request', error))
    seeItAnsweredIfWilled({ service, link, kernel, hosted }, input.id, cause).catch((error) =>
      kernel.log.unexpected('cannot follow a late message', error),
    )
  }

  const events = ctx as unknown as {
    on<K extends keyof HostEvents>(name: K, listener: HostEvents[K]): void
  }
  events.on('yesimbot/message', hearMessage)
  events.on('yesimbot/event', ({ data }) => {
    // This one is emitted from outside the channel's queue, and starts no turn.
    if (data.eventType === 'delivery.failed') return hearFailure(link, kernel, data)
    const hosted = joinedFor(channelOfRecord(data))
    if (hosted) hosted.latest = link.posted.get(String(data[POST_FIELD])) ?? EVENT
  })
  const noteCleared = (channel: Channel): Promise<void> =>
    ctx
      .parallel('agentdir/chat-cleared', channel)
      .catch((error) => kernel.log.unexpected('cannot note that a chat was cleared', error))
  events.on('yesimbot/cleared', (scope) => void noteCleared(channelOfScope(scope)))
  // YesImBot announces no clearing, so its command counts as one, even if it is then cancelled.
  ctx.on('command/before-execute', ({ command, session }) =>
    command?.name === 'yesimbot.session.clear' && session
      ? noteCleared(channelOf(session))
      : undefined,
  )
  events.on('yesimbot/delivered', (notice) => {
    link.sent.set(sentKey(notice.platform, notice.channel.id, notice.messageId), true)
    link.channels.get(channelKey(channelOfRecord(notice)))?.running?.noteDelivery('delivered')
  })
}
