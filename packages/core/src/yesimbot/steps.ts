import type { G3Step, ModelMessage } from '@agentdir/host-api'
import type { Step } from '../kernel/reply/steps'
import { describeTime } from '../kernel/util/time'
import { takeUpHeld } from './bursts'
import type { HostChannel } from './host-channel'
import type { HostTurn } from './host-turn'
import { withTask } from './messenger'
import { STOPPED } from './records'

const G3_MAX_STEPS = 20
/** G1 has no limit, but a turn that never ended would never be summarized. */
const USUAL_MAX_STEPS = 64

/**
 * G1 and G2 give a plugin no way to end a turn. But their AI SDK fails it, before any request, over a
 * message that it cannot read. It then prints the error, so this one has no stack.
 */
const UNREADABLE: ModelMessage = {
  content: '',
  get role(): never {
    throw Object.assign(new Error(STOPPED), { stack: STOPPED })
  },
}

/** `prepareStep` as G1, G2 and our host have it, where a throw would be passed over. */
export async function prepareMessages(
  hosted: HostChannel,
  turnId: string,
  messages: ModelMessage[],
): Promise<ModelMessage[]> {
  const prepared = await prepare(hosted, turnId, messages, 'system')
  if (prepared) return prepared
  if (hosted.runtime?.interrupt) {
    // Not awaited, since that waits for the turn that this hook is part of.
    void hosted.runtime.interrupt(new Error(STOPPED))
    return messages
  }
  return [UNREADABLE]
}

/** `prepareStep` on G3, where a throw ends the turn; `interrupt` would drop the queued ones too. */
export async function prepareG3Step(hosted: HostChannel, step: G3Step): Promise<G3Step> {
  const messages = await prepare(hosted, step.turnId, step.messages, 'user')
  if (!messages) throw new Error(STOPPED)
  return { ...step, messages }
}

/** The messages for the model's next step, or nothing if there is to be none. */
async function prepare(
  hosted: HostChannel,
  turnId: string,
  messages: ModelMessage[],
  roleOfNews: 'system' | 'user',
): Promise<ModelMessage[] | undefined> {
  const running = hosted.enter(turnId)
  const { turn } = running
  // The agent or the plugin left after the message was taken: no persona, gate or budget is left.
  if (!turn && hosted.agent) return undefined
  if (hosted.closeIfIdle()) return undefined
  await running.deciding
  running.steps += 1
  takeUpHeld(running)
  const step = await nextStep(hosted, running)
  if (!step) return undefined

  // First, because some providers take system messages nowhere else.
  const news = hosted.prompt.changes(hosted.briefing())
  const { notes, advice } = step
  const task = turn?.options.task
  const conversation = task ? withTask(messages, task, hosted.sendsText) : messages
  running.unanswered = running.shown = messages
  return [
    ...(news ? [{ role: roleOfNews, content: news }] : []),
    ...running.notes.addTo(conversation, [...tellTime(hosted, running), ...notes]),
    ...showImages(hosted),
    ...(advice ? [{ role: 'user' as const, content: `[From the system: ${advice}]` }] : []),
  ]
}

async function nextStep(hosted: HostChannel, running: HostTurn): Promise<Step | undefined> {
  const { turn, kernel, toolBudget } = running
  if (!turn || !kernel) {
    const verdict = toolBudget.nextStep()
    if (verdict === 'answer') return { notes: [], advice: toolBudget.advice }
    return verdict === 'go on' ? { notes: [] } : undefined
  }
  // The host's own Will started this turn, and ours has decided against it.
  if (running.deciding && !running.cause.decision) turn.stopReason ??= 'declined'
  kernel.recalls.stopIfUnasked(turn)
  turn.stopReason ??= hosted.hold?.kind
  const hasSpoken = running.delivery !== 'silent'
  return kernel.steps.next(turn, { hasSpoken, mayWait: canGoOnListening(hosted, running) })
}

/** YesImBot heads messages in a zone of its own. UTC is what an agent has that names none. */
function tellTime(hosted: HostChannel, { turn }: HostTurn): string[] {
  if (!turn || hosted.features?.timeZones || turn.agent.timezone === 'UTC') return []
  return [
    `[From the system: your local time is ${describeTime(turn.agent.timezone, turn.startedAt)}.]`,
  ]
}

/** A request that ended a wait must reach us, and find enough of the host's steps left for it. */
function canGoOnListening(hosted: HostChannel, { steps }: HostTurn): boolean {
  const maxSteps = hosted.features?.maxSteps ?? (hosted.sendsText ? USUAL_MAX_STEPS : G3_MAX_STEPS)
  return !hosted.hasOtherWill && steps <= maxSteps / 2
}

/** In a message of their own, for one step: many providers take no image in a tool's result. */
function showImages(hosted: HostChannel): ModelMessage[] {
  const images = hosted.running?.images.splice(0) ?? []
  if (images.length === 0) return []

  const parts = images.map(({ bytes, mediaType }) => ({ type: 'file', data: bytes, mediaType }))
  const caption = { type: 'text', text: 'The images from the tool results above:' }
  return [{ role: 'user', content: [caption, ...parts] }]
}
