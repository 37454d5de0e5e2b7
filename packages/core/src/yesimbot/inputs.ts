import { randomUUID } from 'node:crypto'
import type { EventRecord, HostEvents, MessageInput, YesImBot } from '@agentdir/host-api'
import type { Context } from 'koishi'
import { type Channel, channelKey } from '../kernel/koishi/channel'
import { channelOf } from '../kernel/koishi/session'
import type { Engine } from '../kernel/kernel'
import type { Occasion } from '../kernel/turn/turn'
import { isRecord } from '../kernel/util/values'
import { createLimitReporter, findLimits } from './limits'
import { linkOf, sentKey } from './link'
import { POST_FIELD } from './perform'
import { channelOfRecord, heardOfRecord, occasionOfRecord } from './records'
import { keepImages } from './requests'
import { EVENT, type Seat } from './seat'
import { standInForWill } from './stand-in'
import { isEchoOfStop } from './stopped'

/** Follows what the host announces on Koishi's event bus: inputs, and what became of replies. */
export function followHost(ctx: Context, service: YesImBot, engine: Engine): void {
  const link = linkOf(ctx)
  const report = createLimitReporter(engine)

  function seatFor(channel: Channel): Seat | undefined {
    const key = channelKey(channel)
    const seat = link.seats.get(key)
    if (!seat && !service.agent.refresh) link.missed.add(key)

    const [session] = engine.arrivals.in(channel)
    const known = seat?.channel ?? (session ? channelOf(session) : channel)
    report(known, findLimits(service, link, known))
    return seat
  }

  function hearMessage(input: MessageInput): void {
    const { data } = input
    const seat = seatFor(channelOfRecord(data))
    if (!seat) return
    const occasion = occasionOfRecord(data, engine)
    const deciding = seat.standsInForWill
      ? standInForWill(service, engine, seat, input, occasion).catch((error) =>
          engine.services.log.unexpected('cannot decide on a message', error),
        )
      : undefined
    seat.latest = { occasion, deciding }
    if (seat.hasOtherWill) hearBesideWill(seat, input, occasion)
    // Another Will does not tell us who joins, so everyone who speaks during a turn may have.
    if (!seat.hasOurWill) seat.running?.turn?.join(occasion.caller)
    // If the host asks our Will, it does so next, which corrects this.
    seat.hasOurWill ??= false
  }

  /** Another Will does not say what it takes as addressed, so this goes by what is plainly so. */
  function hearBesideWill(seat: Seat, input: MessageInput, occasion: Occasion): void {
    const turn = seat.newTurn(occasion)
    const { text, direct, mentionsBot } = heardOfRecord(input.data, occasion.session, link, false)
    if (!turn || !(direct || mentionsBot) || engine.holds.on(turn.channel)) return
    engine.services.collaboration
      .hear(turn, { text, images: () => keepImages(seat, input) })
      .catch((error) => engine.report('cannot keep a request', error))
  }

  function hearFailure(event: EventRecord): void {
    if (isEchoOfStop(event)) return
    const seat = link.seats.get(channelKey(channelOfRecord(event)))
    const { turnId, error } = isRecord(event.delivery) ? event.delivery : {}
    // G1 leaves the turn's id out.
    const isRunning = seat?.running && (!turnId || turnId === seat.running.id)
    if (isRunning) return seat.running?.noteDelivery('failed')
    if (!seat?.previous || (turnId && turnId !== seat.previous.hostTurnId)) return
    seat.previous.running?.noteDelivery('failed')
    engine.services.ledger.write({
      ...seat.previous.heading,
      id: randomUUID(),
      kind: 'delivery',
      error: String(isRecord(error) ? error.message : error),
    })
  }

  const events = ctx as unknown as {
    on<K extends keyof HostEvents>(name: K, listener: HostEvents[K]): void
  }
  events.on('yesimbot/message', hearMessage)
  events.on('yesimbot/event', ({ data }) => {
    // This one is emitted from outside the channel's queue, and starts no turn.
    if (data.eventType === 'delivery.failed') return hearFailure(data)
    const seat = seatFor(channelOfRecord(data))
    if (seat) seat.latest = link.posted.get(String(data[POST_FIELD])) ?? EVENT
  })
  events.on('yesimbot/delivered', (notice) => {
    link.sent.set(sentKey(notice.platform, notice.channel.id, notice.messageId), true)
    link.seats.get(channelKey(channelOfRecord(notice)))?.running?.noteDelivery('delivered')
  })
  // G1 announces no delivery, but adapters do.
  ctx.on('send', ({ event }) => {
    const { platform, selfId, channelId } = channelOf({ event })
    const messageId = event.message?.id
    if (!messageId) return
    link.sent.set(sentKey(platform, channelId, messageId), true)
    const keys = [false, true].map((direct) => channelKey({ platform, selfId, channelId, direct }))
    for (const seat of keys.map((key) => link.seats.get(key))) {
      const running = seat?.running ?? seat?.previous?.running
      if (running?.delivery === 'unconfirmed') running.noteDelivery('delivered')
    }
  })
}
