import { randomUUID } from 'node:crypto'
import type { PostOptions, YesImBot } from '@agentdir/host-api'
import { isRecord } from '@agentdir/kit'
import type { Kernel } from '../kernel/kernel'
import { channelKey } from '../kernel/koishi/channel'
import type { Cause } from '../kernel/turn/turn'
import { isUnaddressed } from '../kernel/will/policy'
import type { HostChannel, TurnStart } from './host-channel'
import type { HostLink } from './host-link'
import type { HostTurn, Joiner } from './host-turn'
import { POST_FIELD } from './messenger'
import { targetOf } from './records'

const ADDRESSED = { eventType: 'agentdir.addressed', text: 'The latest message is meant for you.' }
const UNADDRESSED = { eventType: 'agentdir.unaddressed', text: 'You may join the talk.' }

/** Where a message came, and what it takes to ask the host for a turn there. */
export interface Place {
  service: YesImBot
  link: HostLink
  kernel: Kernel
  hosted: HostChannel
}

/** A message that the agent is to answer. */
interface Addressed {
  inputId: string
  cause: Cause
  /** The turn that was running when the host got to it. */
  joined?: HostTurn
  /** Resolves once the host has started a turn for it, or joined it to one. */
  placed: Promise<void>
}

/** What the model is told of why it is asked, and the messages that the turn is for. */
type Wording = Pick<PostOptions, 'answers'> & { text?: string }

/** Has the host run a turn for a message that it has stored. */
export async function askForTurn(
  { service, link, kernel, hosted }: Place,
  start: TurnStart,
  ifBusy: PostOptions['ifBusy'],
  { text, answers }: Wording = {},
): Promise<void> {
  const { decision, session, later } = start.cause
  const postId = randomUUID()
  link.posted.set(postId, start)
  const event = {
    ...targetOf(hosted.channel),
    ...(isUnaddressed(decision?.reason) ? UNADDRESSED : ADDRESSED),
    ...(text && { text }),
    timestamp: kernel.now(),
    [POST_FIELD]: postId,
  }
  await service.messenger
    .post(event, { ifBusy, answers, session: later?.at(-1) ?? session })
    .catch((error) => kernel.log.unexpected('cannot start a turn', error))
  link.posted.delete(postId)
}

function isGone({ link, hosted }: Place): boolean {
  return hosted.hostHasGone || link.channels.get(channelKey(hosted.channel)) !== hosted
}

/** Starts a turn that nobody asked for, and resolves as it begins. */
export function speakUp(place: Place, cause: Cause): Promise<void> {
  if (isGone(place)) return Promise.resolve()
  return new Promise((resolve) => {
    void askForTurn(place, { cause, onStart: () => resolve() }, 'defer').then(resolve)
  })
}

/**
 * YesImBot joins a message to a turn until every plugin has heard of that turn's end, long after its
 * last step, and then never answers it. Such messages get a turn of their own. It never rejects.
 */
export async function seeItAnswered(place: Place, message: Addressed): Promise<void> {
  const { hosted } = place
  const { inputId, cause, joined, placed } = message
  await placed
  if (hosted.hasTurnFor(cause)) return
  if (joined) {
    const { outcome } = await joined.ended
    if (outcome !== 'done' || !joined.unseen.has(inputId)) return
  }
  const { caller, session } = cause
  if (!caller || isGone(place)) return
  const { followUp } = hosted
  if (followUp && !hosted.newTurn(followUp.cause)?.shutsOut(caller.id)) {
    return void followUp.joiners.push({ caller, session })
  }
  hosted.followUp = { cause, joiners: [] }
  await askForTurn(place, hosted.followUp, 'defer')
}

/** The same where another Will decides. Only G3 tells what that was, by an entry in the history. */
export async function seeItAnsweredIfWilled(
  place: Place,
  inputId: string,
  cause: Cause & Joiner,
): Promise<void> {
  const { link, hosted } = place
  const placed = cause.session && link.incoming.handled(cause.session)
  if (!placed || hosted.sendsText) return
  let joined = hosted.running
  joined?.join(cause, inputId)
  await placed
  if (hosted.hasTurnFor(cause)) return
  if (!joined) {
    // It may have joined a turn that was about to begin.
    joined = hosted.running
    joined?.join(cause, inputId)
  }

  const entries = (await hosted.runtime?.storage.read()) ?? []
  const isWilled = entries.some(
    ({ type, data }) =>
      type === 'willDecision' &&
      isRecord(data) &&
      data.eventId === inputId &&
      data.decision === 'trigger',
  )
  if (isWilled) await seeItAnswered(place, { inputId, cause, joined, placed })
  else joined?.unseen.delete(inputId)
}
