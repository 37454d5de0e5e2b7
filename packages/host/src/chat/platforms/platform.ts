import type { Bot, Context, h, Session } from 'koishi'
import type { ChatConfig } from '../../config'
import type { Scope } from '../../scope'

/** Where something is sent. */
export interface Route {
  bot: Bot
  scope: Scope
  config: ChatConfig
  /** The message that is being answered. */
  session?: Session
}

/** The model writes Markdown. A plugin's text must arrive as it is. */
export type TextKind = 'markdown' | 'verbatim'

/** One message of a forwarded bundle. */
export interface Forwarded {
  sender: string
  elements: h[]
}

/** What sets one chat platform apart. */
export interface Platform {
  /** Sets up what must hold for all that is sent, also for the answers of commands. */
  install?(ctx: Context): void
  /**
   * Puts back, from the raw payload, what the adapter lost. It gets every session before anyone
   * else does, those of the type `internal` too, which carry a payload that is yet to be decoded.
   */
  mend?(session: Session): void
  /** Puts the platform's own elements into terms that the transcript shows. */
  describe?(elements: h[]): h[]
  /** Fetches the messages of a `forward` element. */
  unpack?(bundle: h, route: Route): Promise<Forwarded[]>
  /** Where an attachment is downloaded from, which the platform may have to be asked. */
  linkOf?(attachment: h, route: Route): Promise<string>
  /** Formats and splits, into as few messages as the platform needs. */
  layOut(content: h[], kind: TextKind, route: Route): h[][]
  /** Sends one of those messages, and resolves to the ids that the platform gave. */
  send(message: h[], kind: TextKind, route: Route): Promise<string[]>
  /** How many more messages the platform will take as replies, if it counts them. */
  repliesLeft?(route: Route): number
  showTyping?(route: Route): Promise<unknown>
}

/** Hands a message to the adapter as it is. */
export function sendAsIs(message: h[], _: TextKind, route: Route): Promise<string[]> {
  const { bot, scope, session } = route
  const referrer: unknown = session?.event.referrer
  return bot.sendMessage(scope.channelId, message, referrer, { session })
}
