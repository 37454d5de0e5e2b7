import type { Agentdir, Caller } from 'koishi-plugin-agentdir'
import type * as api from './api'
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

export type Api = typeof api

/** What the page passes to a function: all but the `Call`. */
export type ArgsOf<Name extends keyof Api> = Api[Name] extends (
  call: Call,
  ...args: infer Args
) => unknown
  ? Args
  : never

/**
 * Why a socket is not served. `no-auth`: nobody can log in, since the auth plugin is off.
 * `foreign-origin`: no login is asked for, but the socket was opened by another site.
 */
export type Denial = 'no-auth' | 'foreign-origin' | 'unauthorized'

/** Koishi would send a thrown error as a stack trace, so a failure travels as a value. */
export type Answer<Value> = { value: Value } | { error: string } | { denied: Denial }
