import type { ChannelInput, WillPlugin, WillState } from '@agentdir/host-api'
import { type Channel, channelKey, channelOf } from '../kernel/koishi/channel'
import { keepImages } from './collaboration'
import { EVENT } from './host-channel'
import type { HostLink } from './host-link'
import { channelOfRecord, channelOfScope, heardOfRecord } from './records'

/** Ahead of YesImBot's own will-policy, at 1000, but only in channels that have an agent. */
const PRIORITY = 0

export function createWillPlugin(link: HostLink, wants: (channel: Channel) => boolean): WillPlugin {
  return {
    priority: PRIORITY,
    match: (session) => wants(channelOf(session)),
    matchContext: (scope) => wants(channelOfScope(scope)),
    setup(scope) {
      const key = channelKey(channelOfScope(scope))
      // YesImBot chooses the Will just before it sets the channel's plugins up.
      if (!link.channels.has(key)) link.willed.add(key)
      return {
        decide: async (input, state) => ((await speaks(link, input, state)) ? 'trigger' : 'wait'),
      }
    },
  }
}

async function speaks(
  link: HostLink,
  input: ChannelInput,
  { activeTurnId }: WillState,
): Promise<boolean> {
  if (input.type !== 'yesimbot.message') return false
  const here = link.channels.get(channelKey(channelOfRecord(input.data)))
  if (here) here.hasOurWill = true

  const { kernel } = link
  const { cause } = here?.latest ?? EVENT
  const turn = here?.newTurn(cause)
  const heard = heardOfRecord(
    input.data,
    cause.session,
    link,
    activeTurnId !== null && !here?.isWaiting,
  )
  // The host keeps asking us after the agent has gone. Then this is what it would do itself.
  if (!here || !kernel || !turn) return heard.direct || heard.mentionsBot

  const { id, reason, speak } = await kernel.decider.decide(turn, heard, () =>
    keepImages(here, input),
  )
  if (speak) await here.afterTasks()
  // Unless it was a command that found no core to run it, its member now expects nothing.
  else if (reason !== 'not-addressed') link.incoming.noteTaken(cause.session)
  here.latest = speak ? { cause: { ...cause, decision: { id, reason } } } : EVENT
  const joined = here.running?.id ?? activeTurnId
  if (speak && joined) here.join(joined, input.id)
  return speak
}
