import type { ChannelInput, WillPlugin, WillState } from '@agentdir/host-api'
import { type Channel, channelKey } from '../kernel/koishi/channel'
import { channelOf } from '../kernel/koishi/session'
import type { Link } from './link'
import { channelOfRecord, channelOfScope, heardOfRecord } from './records'
import { keepImages } from './requests'
import { EVENT } from './seat'

/** Ahead of YesImBot's own will-policy, at 1000, but only in channels that have an agent. */
const PRIORITY = 0

export function createWillPlugin(link: Link, wants: (channel: Channel) => boolean): WillPlugin {
  return {
    priority: PRIORITY,
    match: (session) => wants(channelOf(session)),
    matchContext: (scope) => wants(channelOfScope(scope)),
    setup(scope) {
      const key = channelKey(channelOfScope(scope))
      // YesImBot chooses the Will just before it sets the channel's plugins up.
      if (!link.seats.has(key)) link.willed.add(key)
      return {
        decide: async (input, state) => ((await speaks(link, input, state)) ? 'trigger' : 'wait'),
      }
    },
  }
}

async function speaks(
  link: Link,
  input: ChannelInput,
  { activeTurnId }: WillState,
): Promise<boolean> {
  if (input.type !== 'yesimbot.message') return false
  const seat = link.seats.get(channelKey(channelOfRecord(input.data)))
  if (seat) seat.hasOurWill = true

  const { engine } = link
  const { occasion } = seat?.latest ?? EVENT
  const turn = seat?.newTurn(occasion)
  const heard = heardOfRecord(
    input.data,
    occasion.session,
    link,
    activeTurnId !== null && !seat?.isWaiting,
  )
  // The host keeps asking us after the agent has gone. Then this is what it would do itself.
  if (!seat || !engine || !turn) return heard.direct || heard.mentionsBot

  const { id, reason, speak } = await engine.decider.decide(turn, heard, () =>
    keepImages(seat, input),
  )
  if (speak) await seat.afterTasks()
  // Unless it was a command that found no core to run it, its member now expects nothing.
  else if (reason !== 'not-addressed') link.arrivals.noteTaken(occasion.session)
  seat.latest = speak ? { occasion: { ...occasion, decision: { id, reason } } } : EVENT
  const joined = seat.running?.id ?? activeTurnId
  if (speak && joined) seat.join(joined, input.id)
  return speak
}
