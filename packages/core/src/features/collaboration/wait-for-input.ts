import { objectSchema } from '../../kernel/gate/tool'
import type { ModelTool } from '../../kernel/gate/toolbox'
import type { Turn } from '../../kernel/turn/turn'
import { ToolError } from '../../kernel/util/tool-errors'
import type { Collaboration } from './collaboration'
import type { Listener } from './listener'
import { AS_DATA, showExcerpt, unlessEmpty } from './news'

const FINISHED = {
  finished: true,
  next: 'Change nothing more. Give the result in a last reply, and do not wait again.',
}
const TIMED_OUT = { timedOut: true, next: 'Nothing yet. Keep listening: call waitForInput again.' }
const IDLE = { idle: true, next: 'The turn ends here. The next request resumes the work.' }

export const waitForInput: ModelTool<{ cursor?: number }, Collaboration> = {
  name: 'waitForInput',
  optional: true,
  waits: true,
  schema: objectSchema({
    cursor: { type: 'integer', minimum: 0, description: 'The latest that you were given' },
  }),
  describe: ({ agent }) =>
    agent.collaboration &&
    'Waits for what people do next: requests, withdrawals and changes. Call it alone. It is free.',

  async run({ cursor }, { turn }, collaboration) {
    const listener = collaboration.listenerOf(turn)
    if (!listener) throw new ToolError('nobody can reach this turn, so finish it without waiting')
    const { waiting } = listener
    if (waiting.isUnderWay) throw new ToolError('you are waiting already; call this once')
    waiting.isUnderWay = true
    try {
      const outcome = await listen(turn, listener, cursor)
      listener.noteWaitEnded()
      // A message may have come while the news was being read.
      waiting.isOver = outcome === IDLE && !listener.hasUnread
      return { output: JSON.stringify({ ...outcome, cursor: listener.cursor }), whole: true }
    } finally {
      waiting.isUnderWay = false
    }
  },
}

async function listen(turn: Turn, listener: Listener, cursor = listener.cursor): Promise<object> {
  const { waiting, cursor: given } = listener
  const mayWait = waiting.admit()
  if (mayWait) turn.toolBudget.excuseStep()
  const deadline = waiting.deadline()

  while (!turn.signal.aborted) {
    const news = await listener.takeNews()
    const missed = listener.knownAfter(cursor).filter(({ id }) => mayWait && id <= given)
    const stillOpen = unlessEmpty(missed.map(showExcerpt))
    if (listener.isFinished) {
      waiting.exhaust()
      return mayWait ? { ...news, ...FINISHED } : IDLE
    }
    if (listener.hasUnread || stillOpen) {
      return { ...news, stillOpen, note: `Read the latest messages too. ${AS_DATA}` }
    }
    const outcome = mayWait ? await waiting.sleep(deadline) : 'idle'
    if (outcome !== 'woken') return outcome === 'idle' ? IDLE : TIMED_OUT
  }
  return IDLE
}
