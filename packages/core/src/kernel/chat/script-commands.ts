import type { Script, ScriptInput } from '@agentdir/directory'
import { halfWidth, head, messageOf } from '@agentdir/kit'
import { type Element, h, type Session } from 'koishi'
import type { Snapshot } from '../agents/snapshot'
import { CodeError } from '../gate/run-code'
import { scriptTool, toPost } from '../gate/script'
import { InvalidInput } from '../gate/validate'
import type { Kernel } from '../kernel'
import type { Channel } from '../koishi/channel'
import { cutOff } from '../koishi/incoming'
import type { Log } from '../koishi/log'
import type { Turn } from '../turn/turn'
import { Refusal } from '../util/tool-errors'
import { isAll, splitName, type Typed } from './typing'

const MAX_REASON_CHARS = 200
const BOT_COMMANDS_A_MINUTE = 3

const WORD = /"([^"]*)"(?=\s|$)|“([^“”]*)”(?=\s|$)|\S+/g

const BOOLEANS = new Map([
  ...['true', 'yes', 'on', '是', '开'].map((word) => [word, true] as const),
  ...['false', 'no', 'off', '否', '关'].map((word) => [word, false] as const),
])

/**
 * Gives the work that a script's command asks for. These commands are not registered with Koishi,
 * whose names are global: two agents may each have a `roll`, and other channels must see neither.
 */
export function takeCommand(
  kernel: Kernel,
  session: Session,
  channel: Channel,
  command: ScriptCommand,
): (() => Promise<Element[]>) | undefined {
  const caller = kernel.members.callerOf(session)
  const turn = kernel.turns.create(channel, { origin: 'command', caller, session })
  return turn && (() => respond(kernel, session, turn, command))
}

async function respond(
  kernel: Kernel,
  session: Session,
  turn: Turn,
  command: ScriptCommand,
): Promise<Element[]> {
  const objection = limit(kernel, session)
  const isPaused = kernel.holds.on(turn.channel)?.kind === 'paused'
  kernel.turns.begin(turn)
  if (isPaused || objection) {
    const notice = objection && !isPaused ? objection : []
    turn.notePost(notice)
    kernel.turns.finish(turn, { outcome: isPaused ? 'paused' : 'declined', delivery: 'silent' })
    return notice
  }
  kernel.visits.noteSoon(turn)
  const isDone = await run(kernel, turn, command)
  const notice = !isDone && kernel.lifetime.aborted && !turn.stopReason ? cutOff(session) : []
  turn.notePost(notice)
  return notice
}

/** A bot has a lower limit, and gets no notice that it might answer. */
function limit({ pace }: Kernel, session: Session): Element[] | undefined {
  if (!session.event.user?.isBot) return pace.limit(session)
  return pace.count(session) > BOT_COMMANDS_A_MINUTE ? [] : undefined
}

/** Resolves to whether the script came to its end, or its member was told why not. */
async function run(
  { turns, gate, files, log }: Kernel,
  turn: Turn,
  { script, words }: ScriptCommand,
): Promise<boolean> {
  let content: Element[]
  let error: string | undefined
  try {
    const { metadata } = await gate.callFromPerson(
      turn,
      scriptTool(script),
      fillInputs(script, words),
    )
    content = await toPost(files, turn, metadata?.script_result)
  } catch (thrown) {
    error = messageOf(thrown)
    content = turn.signal.aborted ? [] : explain(log, turn, script, thrown)
  }

  const posted = await turn.post(content)
  turns.finish(
    turn,
    error === undefined ? { ...posted, outcome: 'done' } : { ...posted, outcome: 'failed', error },
  )
  return error === undefined || content.length > 0
}

function explain(log: Log, turn: Turn, script: Script, error: unknown): Element[] {
  const { command, file } = script
  if (error instanceof InvalidInput) return turn.i18n('command.usage', { usage: usageOf(script) })
  if (error instanceof Refusal) return turn.i18n('command.refused', { command })

  log.warn('script-failed', {
    agent: turn.agent.name,
    file,
    reason: messageOf(error),
  })
  const failure = error instanceof CodeError ? error : undefined
  if (failure?.wasRefused) return turn.i18n('command.refused', { command })
  const reason = failure?.wordsForMembers
  if (!reason) return turn.i18n('command.failed', { command })
  return turn.i18n('command.failed-because', { command, reason: head(reason, MAX_REASON_CHARS) })
}

/** A message that names a script's command. */
export interface ScriptCommand {
  script: Script
  /** What follows the command's name. */
  words: string
}

/** Nothing unless the first word after Koishi's prefix is one of the agent's commands. */
export function scriptCommandIn({ text }: Typed, agent: Snapshot): ScriptCommand | undefined {
  if (!agent.scripts.some(({ command }) => command)) return undefined
  const { name, words, hasColon } = splitName(plainText(text))
  const script = scriptNamed(agent, name)
  // "名单：…" begins a list of names, and is no call of a command that takes nothing.
  if (!script || (hasColon && !script.inputs?.length)) return undefined
  return { script, words }
}

export function scriptNamed({ scripts }: Snapshot, name: string): Script | undefined {
  const fold = (word: string): string => halfWidth(word).toLowerCase()
  return scripts.find(({ command }) => command && fold(command) === fold(name))
}

/** A message as the words that a script gets. A mention stands for the member's id. */
export function plainText(markup: string): string {
  const pieces = h.parse(markup).map(({ type, attrs }) => {
    if (type === 'text') return String(attrs.content)
    return type === 'at' && attrs.id ? ` ${attrs.id} ` : ' '
  })
  return pieces.join('').trim()
}

/**
 * Fills a script's inputs from a command's words, in order; the last input takes all that is left.
 * A word that does not fit its type stays text, for validation to refuse.
 */
function fillInputs({ inputs = [] }: Script, text: string): Record<string, unknown> {
  const words = [...text.matchAll(WORD)]
  const entries = inputs.flatMap((input, index) => {
    const word = words[index]
    if (!word) return []
    const rest = index === inputs.length - 1 ? words.slice(index) : [word]
    if (input.type === 'array') return [[input.name, rest.map(unquote)]]
    return [[input.name, convert(input, rest.length > 1 ? text.slice(word.index) : unquote(word))]]
  })
  return Object.fromEntries(entries)
}

/** Such as `roll <dice> [reason]`. */
export function usageOf({ command, inputs = [] }: Script): string {
  const words = inputs.map(({ name, required, enum: choices }) => {
    const label = choices?.join('|') ?? name
    return required ? `<${label}>` : `[${label}]`
  })
  return [command, ...words].join(' ')
}

function unquote(word: RegExpMatchArray): string {
  return word[1] ?? word[2] ?? word[0]
}

function convert({ type, enum: choices }: ScriptInput, word: string): unknown {
  const plain = halfWidth(word)
  if (type === 'boolean') return BOOLEANS.get(plain.toLowerCase()) ?? word
  if (type === 'number' || type === 'integer') {
    const digits = plain.normalize('NFKC')
    return /^[+-]?\d+(\.\d+)?$/.test(digits) ? Number(digits) : word
  }
  // Free text stays as typed. A script may have stored something under it.
  if (!choices || choices.includes(word)) return word
  return isAll(word) && choices.includes('all') ? 'all' : plain
}
