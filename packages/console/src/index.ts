import { resolve } from 'node:path'
import type {} from '@koishijs/plugin-console'
import type { Context, Plugin } from 'koishi'
import type { Config } from './config'
import { hardenConsole } from './hardening'
import { serveCalls } from './listeners'
import { pushChanges } from './live'

export { Config } from './config'
export { hardenConsole }

export const name = 'agentdir-console'
// Logins stay guarded while the agents load again, so `agentdir` is asked for further down.
// Koishi and its console read this form, which its typings lack.
export const inject = {
  required: ['console'],
  optional: ['agentdir', 'auth'],
} as object as Plugin['inject']

export function apply(ctx: Context, config: Config): void {
  hardenConsole(ctx)
  ctx.inject(['agentdir'], (ctx) => {
    ctx.console.addEntry({ dev: resolve(__dirname, '../client/index.ts'), prod: assetsOf(ctx) })
    serveCalls(ctx, config)
    pushChanges(ctx, config)
  })
}

/** The console serves only paths with `node_modules` in them, which a linked package's lacks. */
function assetsOf(ctx: Context): string {
  return __dirname.includes('node_modules')
    ? resolve(__dirname, '../dist')
    : resolve(ctx.baseDir, 'node_modules/koishi-plugin-agentdir-console/dist')
}
