import { halfWidth } from '@agentdir/kit'
import type { Next, Session, Universal } from 'koishi'
import { OWN_COMMANDS } from '../agents/check'
import type { Snapshot } from '../agents/snapshot'
import { scriptNamed } from './script-commands'
import { type Call, callIn, prefixesOf, respell, type Typed } from './typing'

/** The messages that were taken from a command and left to the agent. */
const sentences = new WeakSet<Universal.Event>()

/**
 * Corrects Koishi's reading of a message. It misses a command that is typed in full width, and takes
 * a sentence for a command if the first word fits. Without an agent, only our own are corrected.
 */
export function rereadCommand(session: Session, typed: Typed, agent: Snapshot | undefined): void {
  if (session.response) {
    if (agent && isHelpSentence(session, typed, agent)) leaveToAgent(session)
    return
  }
  const call = callIn(session, typed.text)
  if (!call || !(agent || isOurs(call))) return

  const known = session.argv?.command
  if (!typed.prefix && isSentence(session, call, agent)) {
    // A bot without a prefix has no other way to run the command.
    const isForAgent = agent && hasPrefix(session) && (isAddressed(session) || isHelp(call))
    if (isForAgent) leaveToAgent(session)
    if (isForAgent || !known) return
  }
  const { content } = session.stripped
  if (known !== call.command || halfWidth(content) !== content) respell(session, typed, call)
}

function leaveToAgent(session: Session): void {
  session.argv = undefined
  session.response = undefined
  sentences.add(session.event)
}

/**
 * Goes at the end of a message's middleware. Koishi's own last step would answer a sentence that the
 * host has let pass with "Did you mean help?".
 */
export function withoutSuggestion({ event }: Session): Next.Callback {
  return (next) => (sentences.has(event) ? undefined : next?.())
}

const isOurs = ({ command }: Call): boolean => OWN_COMMANDS.includes(command.name.split('.')[0]!)
const isHelp = ({ command }: Call): boolean => command.name === 'help'
const hasPrefix = (session: Session): boolean => prefixesOf(session).some(Boolean)
const isAddressed = ({ isDirect, stripped }: Session): boolean => isDirect || stripped.appel

/** Nobody talks in one bare name, in the name of a subcommand, or in options. */
function isSentence(session: Session, call: Call, agent: Snapshot | undefined): boolean {
  const { command, words } = call
  if (!words || command.name.includes('.') || /^--?[a-z]/i.test(halfWidth(words))) return false
  return !(isHelp(call) && isCommandName(session, words, agent))
}

function isCommandName(session: Session, words: string, agent: Snapshot | undefined): boolean {
  return callIn(session, words)?.words === '' || Boolean(agent && scriptNamed(agent, words))
}

/** The shortcut of Koishi's `help` takes all that begins with 帮助, as "帮助我起个名字" does. */
function isHelpSentence(session: Session, { prefix, text }: Typed, agent: Snapshot): boolean {
  if (prefix || !hasPrefix(session)) return false
  const shortcuts = Object.values(session.app.i18n.get('commands.help.shortcuts.help'))
  const shortcut = shortcuts.find((word) => word && text.startsWith(word))
  const words = shortcut && text.slice(shortcut.length).trim()
  return Boolean(words && !isCommandName(session, words, agent))
}
