import { messageOf } from '@agentdir/kit'
import type { Client } from '@koishijs/plugin-console'
import type { Context } from 'koishi'
import type { Caller } from 'koishi-plugin-agentdir'
import { AUTHORITY, denialOf } from './access'
import { Backups } from './backups'
import { type Call, type CallContext, CALLS } from './calls'
import type { Config } from './config'
import type { Answer, Locale } from './protocol'
import { Refusal } from './refusal'
import { Runs } from './runs'
import { Transfers } from './transfers'

/** Serves each call as the listener `agentdir/<name>`, behind the one check. */
export function serveCalls(ctx: Context, config: Config): void {
  const { listeners } = ctx.console
  const backups = new Backups(ctx)
  const runs = new Runs()
  ctx.on('dispose', () => runs.close())
  const transfers = new Transfers()
  ctx.on('dispose', () => transfers.close())

  for (const [name, call] of Object.entries<Call>(CALLS)) {
    async function callback(this: Client, language: unknown, ...args: unknown[]) {
      const denied = denialOf(ctx, config, this)
      if (denied) return { denied }
      const locale = language === 'zh-CN' ? 'zh-CN' : 'en-US'
      const context: CallContext = {
        ctx,
        config,
        agentdir: ctx.agentdir,
        locale,
        operator: operatorOf(this),
        runs,
        transfers,
        backups,
      }
      return answer(ctx, locale, () => call.run(context, ...checkArguments(name, call, args)))
    }

    // `addListener` has no way back, and would leave us answering after we are unloaded.
    ctx.effect(() => {
      listeners[`agentdir/${name}`] = { callback, authority: AUTHORITY }
      return () => delete listeners[`agentdir/${name}`]
    })
  }
}

/** A socket can send any JSON. Gives what the call takes, or refuses. */
function checkArguments(name: string, { schemas }: Call, args: unknown[]): unknown[] {
  return schemas.map((schema, index) => {
    try {
      return schema(args[index] as never)
    } catch (error) {
      throw new Refusal('bad-argument', { name, position: index + 1, reason: messageOf(error) })
    }
  })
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
    return { error: messageOf(error) }
  }
}

function isLocalized(error: unknown): error is { localize(locale: string): string } {
  return error instanceof Error && 'localize' in error
}
