import type {
  ChannelInput,
  MessageInput,
  WillPlugin,
  WillState,
  YesImBot,
} from '@agentdir/host-api'
import { type Channel, channelKey, channelOf } from '../kernel/koishi/channel'
import type { Cause } from '../kernel/turn/turn'
import { holdInBurst } from './bursts'
import { EVENT } from './host-channel'
import type { HostLink } from './host-link'
import { keepImages, showMessage } from './images'
import { askForTurn, type Place, seeItAnswered, speakUp } from './late-messages'
import { channelOfRecord, channelOfScope, heardOfRecord } from './records'

/** Ahead of YesImBot's own will-policy, at 1000, but only in channels that have an agent. */
const PRIORITY = 0

export function createWillPlugin(
  service: YesImBot,
  link: HostLink,
  wants: (channel: Channel) => boolean,
): WillPlugin {
  return {
    priority: PRIORITY,
    match: (session) => wants(channelOf(session)),
    matchContext: (scope) => wants(channelOfScope(scope)),
    setup(scope) {
      const key = channelKey(channelOfScope(scope))
      // YesImBot chooses the Will just before it sets the channel's plugins up.
      if (!link.channels.has(key)) link.willed.add(key)
      return {
        decide: async (input, state) =>
          (await speaks(service, link, input, state)) ? 'trigger' : 'wait',
      }
    },
  }
}

async function speaks(
  service: YesImBot,
  link: HostLink,
  input: ChannelInput,
  { activeTurnId }: WillState,
): Promise<boolean> {
  if (input.type !== 'yesimbot.message') return false
  const hosted = link.channels.get(channelKey(channelOfRecord(input.data)))
  if (hosted) hosted.hasOurWill = true

  const { kernel } = link
  const { cause } = hosted?.latest ?? EVENT
  const turn = hosted?.newTurn(cause)
  const heard = heardOfRecord(
    input.data,
    cause.session,
    link,
    activeTurnId !== null && !hosted?.isWaiting,
  )
  // The host keeps asking us after the agent has gone. Then this is what it would do itself.
  if (!hosted || !kernel || !turn) return heard.direct || heard.mentionsBot
  if (kernel.recalls.isRecalled(turn.channel, heard.id)) return false

  const place = { service, link, kernel, hosted }
  const images = (): Promise<string[]> => keepImages(hosted, input)
  showMessage(hosted, input, cause.session)
  const decision = await kernel.decider.decide(turn, heard, images, (decision) =>
    speakUp(place, { ...cause, decision }),
  )
  const { id, reason } = decision
  const held = { turn, decision, images, inputId: input.id }
  const speak = decision.speak && !holdInBurst(place, held)
  if (speak) {
    kernel.recorder.wait(turn)
    await hosted.untilOpenTo(cause.caller)
    kernel.recorder.endWait(turn.session)
  }
  // Unless it was a command that found no core to run it, its member now expects nothing.
  else if (reason !== 'not-addressed') link.incoming.noteTaken(cause.session)
  hosted.latest = speak ? { cause: { ...cause, decision: { id, reason } } } : EVENT
  const joined = hosted.running?.id ?? activeTurnId
  if (!speak || !joined) return speak

  const message = { inputId: input.id, cause: hosted.latest.cause, joined: hosted.running }
  hosted.join(joined, input.id)
  const placed = cause.session && link.incoming.handled(cause.session)
  if (placed) void seeItAnswered({ service, link, kernel, hosted }, { ...message, placed })
  return true
}

/**
 * On G1, a channel that a `post` set up has the host's default Will for good, so a schedule that
 * fires after a restart would cost the agent its reply policy. There we decide beside that Will: a
 * turn that it starts against our decision is stopped, and one that it will not start is posted.
 */
export async function standInForWill(
  place: Place,
  input: MessageInput,
  cause: Cause,
): Promise<void> {
  const { link, kernel, hosted } = place
  const { running } = hosted
  const turn = hosted.newTurn(cause)
  if (!turn) return
  const isBusy = running !== undefined && !hosted.isWaiting
  const heard = heardOfRecord(input.data, cause.session, link, isBusy)
  const images = (): Promise<string[]> => keepImages(hosted, input)
  showMessage(hosted, input, cause.session)
  const decision = await kernel.decider.decide(turn, heard, images)
  const { id, reason, speak } = decision
  if (!speak || holdInBurst(place, { turn, decision, images, inputId: input.id })) return
  cause.decision = { id, reason }

  const isStartedByHost = heard.direct || heard.mentionsBot
  const joined = isStartedByHost ? running : hosted.running
  // Not awaited: the turn that this starts waits for the present decision.
  const placed = isStartedByHost
    ? cause.session && link.incoming.handled(cause.session)
    : askForTurn(place, { cause }, 'join')
  if (placed) void seeItAnswered(place, { inputId: input.id, cause, joined, placed })
}
