import { randomUUID } from 'node:crypto'
import type { MessageInput, YesImBot } from '@agentdir/host-api'
import type { Engine } from '../kernel/kernel'
import type { Occasion } from '../kernel/turn/turn'
import { POST_FIELD } from './perform'
import { heardOfRecord, targetOf } from './records'
import { keepImages } from './requests'
import type { Seat } from './seat'

/**
 * On G1, a channel that a `post` set up has the host's default Will for good, so a schedule that
 * fires after a restart would cost the agent its reply policy. There we decide beside that Will: a
 * turn that it starts against our decision is stopped, and one that it will not start is posted.
 */
export async function standInForWill(
  service: YesImBot,
  engine: Engine,
  seat: Seat,
  input: MessageInput,
  occasion: Occasion,
): Promise<void> {
  const turn = seat.newTurn(occasion)
  if (!turn) return
  const isBusy = seat.running !== undefined && !seat.isWaiting
  const heard = heardOfRecord(input.data, occasion.session, seat.link, isBusy)
  const { id, reason, speak } = await engine.decider.decide(turn, heard, () =>
    keepImages(seat, input),
  )
  if (speak) occasion.decision = { id, reason }
  if (!speak || heard.direct || heard.mentionsBot) return

  const postId = randomUUID()
  seat.link.posted.set(postId, { occasion })
  const event = {
    ...targetOf(seat.channel),
    eventType: 'agentdir.addressed',
    text: 'The latest message is meant for you.',
    timestamp: engine.services.now(),
    [POST_FIELD]: postId,
  }
  // Not awaited: the turn that this starts waits for the present decision.
  service.messenger
    .post(event, { ifBusy: 'join' })
    .catch((error) => engine.services.log.unexpected('cannot start a turn', error))
    .finally(() => seat.link.posted.delete(postId))
}
