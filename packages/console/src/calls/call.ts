import { type Context, Schema } from 'koishi'
import type { Agentdir, Caller } from 'koishi-plugin-agentdir'
import type { Backups } from '../backups'
import type { Config } from '../config'
import type { Locale } from '../protocol'
import type { Runs } from '../runs'
import type { Transfers } from '../transfers'

/** What every call is given before its arguments. */
export interface CallContext {
  ctx: Context
  config: Config
  agentdir: Agentdir
  /** The page's language, which need not be the bot's. */
  locale: Locale
  /** Who is logged in, as permissions and the ledger know them. */
  operator: Caller
  runs: Runs
  transfers: Transfers
  backups: Backups
}

/** Gives the value, or throws what is wrong with its type. What it means is for core to judge. */
export type Argument<Value> = (value: never) => Value

/** Something that the page can ask of the server. */
export interface Call<Args extends unknown[] = unknown[], Result = unknown> {
  schemas: { [Index in keyof Args]: Argument<Args[Index]> }
  run(context: CallContext, ...args: Args): Result
}

export function call<Args extends unknown[], Result>(
  schemas: [...Call<Args>['schemas']],
  run: (context: CallContext, ...args: Args) => Result,
): Call<Args, Result> {
  return { schemas, run }
}

export const text: Argument<string> = Schema.string().required()
export const optionalText: Argument<string | null | undefined> = Schema.string()
export const flag: Argument<boolean> = Schema.boolean().required()
export const natural: Argument<number> = Schema.natural().required()
export const anything: Argument<unknown> = Schema.any()

export const paging = { agent: Schema.string(), offset: Schema.natural(), limit: Schema.natural() }
