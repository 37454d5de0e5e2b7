import type { Agentdir, Caller } from 'koishi-plugin-agentdir'
import type { Runs } from './runs'

export type Locale = 'zh-CN' | 'en-US'

/** The first parameter of every function that the page can call. */
export interface Call {
  agentdir: Agentdir
  /** The page's language, which need not be the bot's. */
  locale: Locale
  /** Who is logged in, as permissions and the ledger know them. */
  operator: Caller
  runs: Runs
}

/**
 * Why a socket is not served. `no-auth`: nobody can log in, since the auth plugin is off.
 * `foreign-origin`: no login is asked for, but the socket was opened by another site.
 */
export type Denial = 'no-auth' | 'foreign-origin' | 'unauthorized'

/** Koishi would send a thrown error as a stack trace, so a failure travels as a value. */
export type Answer<Value> = { value: Value } | { error: string } | { denied: Denial }
