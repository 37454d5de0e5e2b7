import type { Script } from '@agentdir/directory'
import { head, messageOf } from '@agentdir/kit'
import type { Element, Session } from 'koishi'
import type { Channel } from '../koishi/channel'
import type { Engine } from '../kernel'
import { callFromPerson } from '../gate/gate'
import { Refusal } from '../gate/tool'
import { InvalidInput } from '../gate/validate'
import { GuestError } from '../scripts/run'
import { scriptTool } from '../scripts/script'
import type { Turn } from '../turn/turn'
import { cutOff } from './cut-off'
import { type Order, orderIn } from './orders'
import { toPost } from '../scripts/post'
import { fillInputs, usageOf } from './words'

const MAX_REASON_CHARS = 200
const BOT_COMMANDS_A_MINUTE = 3

/**
 * Gives the work that a script's command asks for. These commands are not registered with Koishi,
 * whose names are global: two agents may each have a `roll`, and other channels must see neither.
 */
export function takeCommand(
  engine: Engine,
  session: Session,
  channel: Channel,
): (() => Promise<Element[]>) | undefined {
  // Koishi sets `argv` on what is addressed like a command.
  const { argv } = session
  const agent = argv && engine.agentFor(channel)
  const order = agent && orderIn(session, agent)
  if (!order || session.response) return undefined
  // A folder from a stranger must not be able to take over the operator's commands.
  if (argv.command) {
    engine.services.log.warn('command-taken', { agent: agent.name, name: order.script.command })
    return undefined
  }

  const caller = engine.members.callerOf(session)
  const turn = engine.newTurn(channel, { origin: 'command', caller, session })
  return turn && (() => respond(engine, session, turn, order))
}

async function respond(
  engine: Engine,
  session: Session,
  turn: Turn,
  order: Order,
): Promise<Element[]> {
  const objection = limit(engine, session)
  const isPaused = engine.holds.on(turn.channel)?.kind === 'paused'
  engine.turns.begin(turn)
  if (isPaused || objection) {
    engine.turns.finish(turn, { outcome: isPaused ? 'paused' : 'declined', delivery: 'silent' })
    return objection && !isPaused ? objection : []
  }
  engine.noteVisit(turn)
  const isDone = await run(engine, turn, order)
  return !isDone && engine.stopped && !turn.stopReason ? cutOff(session) : []
}

/** A bot has a lower limit, and gets no notice that it might answer. */
function limit({ pace }: Engine, session: Session): Element[] | undefined {
  if (!session.event.user?.isBot) return pace.limit(session)
  return pace.count(session) > BOT_COMMANDS_A_MINUTE ? [] : undefined
}

/** Resolves to whether the script came to its end, or its member was told why not. */
async function run({ turns }: Engine, turn: Turn, { script, words }: Order): Promise<boolean> {
  let content: Element[]
  let error: string | undefined
  try {
    const { metadata } = await callFromPerson(turn, scriptTool(script), fillInputs(script, words))
    content = await toPost(turn, metadata?.script_result)
  } catch (thrown) {
    error = messageOf(thrown)
    content = turn.signal.aborted ? [] : explain(turn, script, thrown)
  }

  const posted = await turn.post(content)
  turns.finish(
    turn,
    error === undefined ? { ...posted, outcome: 'done' } : { ...posted, outcome: 'failed', error },
  )
  return error === undefined || content.length > 0
}

function explain(turn: Turn, script: Script, error: unknown): Element[] {
  const { command, file } = script
  if (error instanceof InvalidInput) return turn.i18n('command.usage', { usage: usageOf(script) })
  if (error instanceof Refusal) return turn.i18n('command.refused', { command })

  turn.services.log.warn('script-failed', {
    agent: turn.agent.name,
    file,
    reason: messageOf(error),
  })
  const failure = error instanceof GuestError ? error : undefined
  if (failure?.wasRefused) return turn.i18n('command.refused', { command })
  const reason = failure?.wordsForMembers
  if (!reason) return turn.i18n('command.failed', { command })
  return turn.i18n('command.failed-because', { command, reason: head(reason, MAX_REASON_CHARS) })
}
