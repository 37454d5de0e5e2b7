import type { G3Step, ModelMessage } from '@agentdir/host-api'
import { refusesForBudget } from '../kernel/reply/budget'
import { recall } from '../features/memory/recall'
import type { Turn } from '../kernel/turn/turn'
import { withTask } from './perform'
import type { Running } from './running'
import type { Seat } from './seat'
import { STOPPED } from './stopped'

const G3_MAX_STEPS = 20
/** G1 has no limit, but a turn that never ended would never be summarized. */
const USUAL_MAX_STEPS = 64

/** `prepareStep` as G1, G2 and our host have it, where a throw would be passed over. */
export async function prepareMessages(
  seat: Seat,
  turnId: string,
  messages: ModelMessage[],
): Promise<ModelMessage[]> {
  const prepared = await prepare(seat, turnId, messages, 'system')
  if (prepared) return prepared
  if (seat.runtime?.interrupt) {
    // Not awaited, since that waits for the turn that this hook is part of.
    void seat.runtime.interrupt(new Error(STOPPED))
    return messages
  }
  // These hosts give a plugin no way to end a turn. But their AI SDK fails it, before any request,
  // over a message whose role it does not know.
  return [{ role: STOPPED, content: '' } as unknown as ModelMessage]
}

/** `prepareStep` on G3, where a throw ends the turn; `interrupt` would drop the queued ones too. */
export async function prepareG3Step(seat: Seat, step: G3Step): Promise<G3Step> {
  const messages = await prepare(seat, step.turnId, step.messages, 'user')
  if (!messages) throw new Error(STOPPED)
  return { ...step, messages }
}

/** The messages for the model's next step, or nothing if there is to be none. */
async function prepare(
  seat: Seat,
  turnId: string,
  messages: ModelMessage[],
  roleOfNews: 'system' | 'user',
): Promise<ModelMessage[] | undefined> {
  const running = seat.enter(turnId)
  const { turn } = running
  // The agent or the plugin left after the message was taken: no persona, gate or budget is left.
  if (!turn && seat.agent) return undefined
  if (seat.closeIfIdle()) return undefined
  await running.deciding
  const requests = await seat.listener?.beforeStep()
  running.steps += 1
  if (!canGoOnListening(seat, running)) seat.listener?.waiting.release()
  const verdict = turn ? await judge(seat, running, turn) : running.toolBudget.nextStep()
  if (verdict !== 'go on' && verdict !== 'answer') return undefined

  // First, because some providers take system messages nowhere else.
  const news = seat.told.changes(turn)
  const advice = verdict === 'answer' && running.toolBudget.advice
  const task = turn?.options.task
  const conversation = task ? withTask(messages, task, seat.sendsText) : messages
  running.request = messages
  return [
    ...(news ? [{ role: roleOfNews, content: news }] : []),
    ...withNotes(withNotes(conversation, requests), turn && (await recall(turn))),
    ...showImages(seat),
    ...(advice ? [{ role: 'user' as const, content: `[From the system: ${advice}]` }] : []),
  ]
}

/** A request that ended a wait must reach us, and find enough of the host's steps left for it. */
function canGoOnListening(seat: Seat, { steps }: Running): boolean {
  const maxSteps = seat.features?.maxSteps ?? (seat.sendsText ? USUAL_MAX_STEPS : G3_MAX_STEPS)
  return !seat.hasOtherWill && steps <= maxSteps / 2
}

/** Just before the latest message, so that all that precedes it stays in the provider's cache. */
function withNotes(messages: ModelMessage[], notes: string | undefined): ModelMessage[] {
  if (!notes) return messages
  const latest = messages.findLastIndex(({ role }) => role === 'user')
  return messages.toSpliced(latest < 0 ? messages.length : latest, 0, {
    role: 'user',
    content: notes,
  })
}

/** Holds and budgets are checked here too, since events and other Wills start turns without ours. */
async function judge(
  seat: Seat,
  running: Running,
  turn: Turn,
): Promise<'go on' | 'answer' | 'stop'> {
  // The host's own Will started this turn, and ours has decided against it.
  if (running.deciding && !running.occasion.decision) turn.stopReason ??= 'declined'
  turn.stopReason ??= seat.link.engine?.holds.on(turn.channel)?.kind
  while (!turn.stopReason && (await refusesForBudget(turn, { notify: true }))) {
    // One member's cap must not leave the next one's request unserved.
    if (!running.listener?.passOn()) turn.stop('budget')
  }
  if (turn.stopReason) return 'stop'

  const verdict = turn.toolBudget.nextStep()
  if (verdict === 'go on' || verdict === 'answer') return verdict
  turn.stop(verdict)
  turn.services.log.warn(verdict, { agent: turn.agent.name, channel: turn.channel.channelId })
  if (turn.caller && running.delivery === 'silent') await turn.say(turn.i18n('gave-up'))
  return 'stop'
}

/** In a message of their own, for one step: many providers take no image in a tool's result. */
function showImages(seat: Seat): ModelMessage[] {
  const images = seat.running?.images.splice(0) ?? []
  if (images.length === 0) return []

  const parts = images.map(({ bytes, mediaType }) => ({ type: 'file', data: bytes, mediaType }))
  const caption = { type: 'text', text: 'The images from the tool results above:' }
  return [{ role: 'user', content: [caption, ...parts] }]
}
