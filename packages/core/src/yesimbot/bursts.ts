import { channelKey } from '../kernel/koishi/channel'
import type { HeldMessage, SettledBurst } from '../kernel/reply/bursts'
import { isUnaddressed } from '../kernel/will/policy'
import type { HostTurn } from './host-turn'
import { askForTurn, type Place, seeItAnswered } from './late-messages'

/** The turn that has read a held message before its wait was over. */
const readBy = new WeakMap<HeldMessage, HostTurn>()

/**
 * Takes a message whose answer is to wait. A Will that waited would hold up the channel's queue, and
 * with it the very messages that it waits for. So it says no, and a turn is asked for later.
 */
export function holdInBurst(place: Place, message: HeldMessage): boolean {
  const { waitsUntil } = message.decision
  if (waitsUntil === undefined) return false
  place.kernel.bursts.hold(message, waitsUntil, (burst) => answerWhenFree(place, burst))
  return true
}

/** A held message is in the history, so a turn that is at work for its member reads and answers it. */
export function takeUpHeld(running: HostTurn): void {
  const { turn, kernel } = running
  if (!turn?.caller || !kernel || turn.listener || running.isClosedToMembers) return
  const own = [turn.session, ...(turn.options.later ?? [])]
  for (const message of kernel.bursts.heldFor(turn)) {
    const { inputId = '' } = message
    const { session } = message.turn
    if (own.includes(session) || readBy.has(message) || !running.hasSeen(inputId)) continue
    running.join({ caller: turn.caller, session }, inputId)
    readBy.set(message, running)
  }
}

async function isAnswered({ messages }: SettledBurst): Promise<boolean> {
  const last = messages.at(-1)
  const ending = last && (await readBy.get(last)?.ended)
  return ending?.outcome === 'done'
}

function answerWhenFree(before: Place, burst: SettledBurst): Promise<boolean> {
  const { hosted } = asItIsNow(before)
  return hosted.whenFree(async () => {
    if (await isAnswered(burst)) return true
    const { channel, agent, hostHasGone } = before.hosted
    // After a rebind, the messages are in the history of an agent that has left.
    const hasLeft = agent && agent !== before.link.kernel?.bindings.agentFor(channel)?.name
    if (hostHasGone || hasLeft) return false
    if (await answer(asItIsNow(before), burst)) return true
    // A reload can also come between the asking and the turn, or find the channel not set up.
    const { session } = burst.cause
    return !(session && before.link.incoming.metReload(session))
  })
}

/** Our host sets a channel up anew after an edit. */
function asItIsNow(place: Place): Place {
  const { link, hosted } = place
  return { ...place, hosted: link.channels.get(channelKey(hosted.channel)) ?? hosted }
}

/** Whether a turn has taken the burst. */
async function answer(place: Place, { cause, messages }: SettledBurst): Promise<boolean> {
  const { hosted } = place
  const { caller } = cause
  const session = messages.at(-1)?.turn.session
  const inputIds = messages.flatMap(({ inputId }) => inputId ?? [])
  const meant = isUnaddressed(cause.decision?.reason) ? '' : ' What they wrote is meant for you.'
  const text = `${JSON.stringify(caller.name)} (${caller.id}) has finished writing.${meant}`
  const wording = { text, answers: inputIds }
  let hasStarted = false
  function onStart(): void {
    hasStarted = true
    hosted.noteAnswering(session)
  }

  const joined = hosted.running
  for (const { turn, inputId = '' } of messages)
    joined?.join({ caller, session: turn.session }, inputId)
  const placed = askForTurn(place, { cause, onStart }, joined ? 'join' : 'defer', wording)
  if (joined) void seeItAnswered(place, { inputId: inputIds.at(-1) ?? '', cause, joined, placed })
  await placed
  hosted.endAnswering(session)
  return hasStarted || joined !== undefined
}
