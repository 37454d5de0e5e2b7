import { randomUUID } from 'node:crypto'
import type { MessageInput, YesImBot } from '@agentdir/host-api'
import type { Kernel } from '../kernel/kernel'
import type { Cause } from '../kernel/turn/turn'
import { keepImages } from './collaboration'
import type { HostChannel } from './host-channel'
import type { HostLink } from './host-link'
import { POST_FIELD } from './perform'
import { heardOfRecord, targetOf } from './records'

/**
 * On G1, a channel that a `post` set up has the host's default Will for good, so a schedule that
 * fires after a restart would cost the agent its reply policy. There we decide beside that Will: a
 * turn that it starts against our decision is stopped, and one that it will not start is posted.
 */
export async function standInForWill(
  service: YesImBot,
  link: HostLink,
  kernel: Kernel,
  here: HostChannel,
  input: MessageInput,
  cause: Cause,
): Promise<void> {
  const turn = here.newTurn(cause)
  if (!turn) return
  const isBusy = here.running !== undefined && !here.isWaiting
  const heard = heardOfRecord(input.data, cause.session, link, isBusy)
  const { id, reason, speak } = await kernel.decider.decide(turn, heard, () =>
    keepImages(here, input),
  )
  if (speak) cause.decision = { id, reason }
  if (!speak || heard.direct || heard.mentionsBot) return

  const postId = randomUUID()
  link.posted.set(postId, { cause })
  const event = {
    ...targetOf(here.channel),
    eventType: 'agentdir.addressed',
    text: 'The latest message is meant for you.',
    timestamp: kernel.now(),
    [POST_FIELD]: postId,
  }
  // Not awaited: the turn that this starts waits for the present decision.
  service.messenger
    .post(event, { ifBusy: 'join' })
    .catch((error) => kernel.log.unexpected('cannot start a turn', error))
    .finally(() => link.posted.delete(postId))
}
