// How people type a command: with or without the prefix, and with any input method.
import { halfWidth } from '@agentdir/kit'
import { type Argv, type Command, h, makeArray, type Session } from 'koishi'

/** A message that is addressed like a command. */
export interface Typed {
  /** As it was typed. Empty if none was used. */
  prefix: string
  /** The markup after the prefix. */
  text: string
}

/** A Koishi command, and the markup that follows its name. */
export interface Call {
  command: Command
  name: string
  words: string
}

/** Koishi's prefixes for this chat, in the operator's order. */
export function prefixesOf(session: Session): string[] {
  return makeArray(session.resolve(session.app.koishi.config.prefix))
}

/** Nothing for a message that cannot be a command. The rule is Koishi's, but for the width. */
export function typedIn(session: Session): Typed | undefined {
  const { content, prefix, hasAt, appel } = session.stripped
  if (hasAt && !appel) return undefined
  const { length } = prefix || widePrefix(session)
  if (length === 0 && prefix === null && !appel && !session.isDirect) return undefined
  return { prefix: content.slice(0, length), text: content.slice(length) }
}

function widePrefix(session: Session): string {
  // Many input methods give `、` for the slash key.
  const fold = (text: string): string => halfWidth(text).replaceAll('、', '/')
  const { content } = session.stripped
  const used = prefixesOf(session)
    .map((prefix) => h.escape(prefix))
    .filter((prefix) => fold(content.slice(0, prefix.length)) === fold(prefix))
  return used.toSorted((a, b) => b.length - a.length)[0] ?? ''
}

/** The first word in half width, and the rest as it was typed. A colon also ends the word. */
export function splitName(text: string): { name: string; words: string; hasColon: boolean } {
  const [start = '', name = '', colon] = /^([^\s:：]*)([:：])?\s*/.exec(text) ?? []
  return { name: halfWidth(name), words: text.slice(start.length), hasColon: Boolean(colon) }
}

/** The command that a text begins with. As in Koishi, a space may stand for a subcommand's dot. */
export function callIn(session: Session, text: string, parent?: string): Call | undefined {
  const { name: word, words } = splitName(text)
  const name = parent ? `${parent}.${word}` : word
  const command = session.app.$commander.resolve(name, session)
  if (!command) return undefined
  const deeper = command._arguments.length === 0 ? callIn(session, words, name) : undefined
  return deeper ?? { command, name, words }
}

/** Has Koishi run a call as if it had been typed in half width. */
export function respell(session: Session, { prefix }: Typed, { name, words }: Call): void {
  const { app, stripped } = session
  if (prefix) stripped.prefix = prefix
  const argv: Argv = { ...app.bail('before-parse', `${name} ${words}`.trim(), session), session }
  argv.root = true
  const command = app.$commander.inferCommand(argv)
  if (!command) return
  narrowArguments(command, argv)
  app.$commander.resolveCommand(argv)
  session.argv = argv
}

/** Only options and numbers: whether any other word is free text, its command alone knows. */
function narrowArguments({ _arguments, _options, ctx }: Command, { tokens = [] }: Argv): void {
  const options = Object.values(_options)
  let position = 0
  let isOptionValue = false
  for (const token of tokens) {
    const word = halfWidth(token.content)
    const isFlag = !token.quoted && word.startsWith('-')
    const option = isFlag && options.find(({ syntax }) => syntax.split(/,? /).includes(word))
    if (isOptionValue) {
      isOptionValue = false
    } else if (option) {
      token.content = word
      isOptionValue = option.type !== 'boolean'
    } else {
      const declared = _arguments[position]
      const { greedy, numeric } = ctx.$commander.resolveDomain(declared?.type ?? 'string')
      if (greedy) return
      if (numeric && /^[-+\d.,]+$/.test(word)) token.content = word
      if (!declared?.variadic) position++
    }
  }
}

/** A typed name in half width, unless one of the known names is written just as it is. */
export function meant(typed: string, known: readonly unknown[]): string {
  return known.includes(typed) ? typed : halfWidth(typed)
}

export function isAll(word: string): boolean {
  return ['all', '全部'].includes(halfWidth(word).toLowerCase())
}
