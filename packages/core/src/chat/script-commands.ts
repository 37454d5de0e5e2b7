import type { Script } from '@agentdir/directory'
import { type Context, type Element, type Session } from 'koishi'
import type { Engine } from '../engine'
import { callFromPerson } from '../gate/gate'
import { Refusal } from '../gate/tool'
import { InvalidInput } from '../gate/validate'
import { GuestError } from '../guest/run'
import { scriptTool } from '../tools/script'
import type { Turn } from '../turn'
import { messageOf } from '../util/errors'
import { head } from '../util/values'
import { commandCounter } from './pace'
import { toPost } from './post'
import { channelOf } from './session'
import { fillInputs, plainText, usageOf } from './words'

const MAX_REASON_CHARS = 200
const BOT_COMMANDS_A_MINUTE = 3

/**
 * Answers the commands that agents' scripts declare. They are not registered with Koishi, whose
 * command names are global: two agents may each have a `roll`, and other channels must see neither.
 */
export function serveScriptCommands(ctx: Context, engine: Engine, perMinute: number): void {
  const countCommand = commandCounter()

  async function respond(
    session: Session,
    turn: Turn,
    script: Script,
    words: string,
  ): Promise<Element[]> {
    const count = countCommand(session)
    const isBot = session.event.user?.isBot
    const isPaused = engine.holds.on(turn.channel)?.kind === 'paused'
    engine.turns.begin(turn)
    if (isPaused || count > (isBot ? BOT_COMMANDS_A_MINUTE : perMinute)) {
      engine.turns.finish(turn, { outcome: isPaused ? 'paused' : 'declined', delivery: 'silent' })
      // One notice, or the notices would be the flood.
      return !isPaused && !isBot && count === perMinute + 1 ? turn.i18n('command.too-fast') : []
    }
    engine.noteVisit(turn)
    await run(engine, turn, script, words)
    return []
  }

  ctx.on('attach', (session) => {
    // Koishi sets `argv` on what is addressed like a command.
    if (!session.argv || session.response) return
    const channel = channelOf(session)
    const agent = engine.agentFor(channel)
    if (!agent?.scripts.some(({ command }) => command)) return

    const { content, prefix } = session.stripped
    const [, name = '', words = ''] =
      /^(\S+)\s*(.*)$/s.exec(plainText(content.slice(prefix?.length))) ?? []
    const script = agent.scripts.find(
      ({ command }) => command?.toLowerCase() === name.toLowerCase(),
    )
    if (!script) return
    // A folder from a stranger must not be able to take over the operator's commands.
    if (session.argv.command) {
      return engine.services.log.warn('command-taken', { agent: agent.name, name })
    }

    const caller = engine.members.callerOf(session)
    const turn = engine.newTurn(channel, { origin: 'command', caller, session })
    // A response takes the place of all middleware, so the model is not called.
    if (turn) session.response = () => respond(session, turn, script, words)
  })
}

async function run({ turns }: Engine, turn: Turn, script: Script, words: string): Promise<void> {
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
