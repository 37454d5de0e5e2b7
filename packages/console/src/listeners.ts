import type { Client } from '@koishijs/plugin-console'
import type { Context } from 'koishi'
import type { Caller } from 'koishi-plugin-agentdir'
import { AUTHORITY, denialOf } from './access'
import * as api from './api'
import { checkArguments } from './arguments'
import type { Answer, Api, Call, Locale } from './call'
import type { Config } from './config'
import { Runs } from './runs'

/** Declared as a method, so that functions with narrower parameters fit. */
type Handler = { handle(call: Call, ...args: unknown[]): unknown }['handle']

/** Serves each function of `api` as the listener `agentdir/<name>`, behind the one check. */
export function serveApi(ctx: Context, config: Config): void {
  const { listeners } = ctx.console
  const runs = new Runs()
  ctx.on('dispose', () => runs.close())

  for (const name of Object.keys(api) as (keyof Api)[]) {
    const handler: Handler = api[name]

    async function callback(this: Client, language: unknown, ...args: unknown[]) {
      const denied = denialOf(ctx, config, this)
      if (denied) return { denied }
      const locale = language === 'zh-CN' ? 'zh-CN' : 'en-US'
      const call: Call = { agentdir: ctx.agentdir, locale, operator: operatorOf(this), runs }
      return answer(ctx, locale, () => handler(call, ...checkArguments(name, args)))
    }

    // `addListener` has no way back, and would leave us answering after we are unloaded.
    ctx.effect(() => {
      listeners[`agentdir/${name}`] = { callback, authority: AUTHORITY }
      return () => delete listeners[`agentdir/${name}`]
    })
  }
}

function operatorOf({ auth }: Client): Caller {
  const { id = 0, name = 'console', authority = AUTHORITY } = auth ?? {}
  return { id: `console:${id}`, name, authority, isAdmin: true }
}

async function answer(ctx: Context, locale: Locale, run: () => unknown): Promise<Answer<unknown>> {
  try {
    return { value: await run() }
  } catch (error) {
    if (isLocalized(error)) return { error: error.localize(locale) }
    ctx.logger.warn(error)
    return { error: error instanceof Error ? error.message : String(error) }
  }
}

function isLocalized(error: unknown): error is { localize(locale: string): string } {
  return error instanceof Error && 'localize' in error
}
