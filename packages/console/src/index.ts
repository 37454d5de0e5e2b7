import { existsSync, realpathSync } from 'node:fs'
import { resolve } from 'node:path'
import type {} from '@koishijs/plugin-console'
import type { Context, Plugin } from 'koishi'
import type { Config } from './config'
import { hardenConsole } from './hardening'
import { serveCalls } from './listeners'
import { pushChanges } from './live'
import { followFile } from './setup/entries'

export type { BackupRequest } from './backups'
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
  followFile(ctx)
  ctx.inject(['agentdir'], (ctx) => {
    ctx.console.addEntry({ dev: resolve(__dirname, '../client/index.ts'), prod: assetsOf(ctx) })
    serveCalls(ctx, config)
    pushChanges(ctx, config)
  })
}

/**
 * The console serves only paths with `node_modules` in them. A linked package's own path lacks that,
 * so its files are named by way of the link, which is in the app or above the package.
 */
function assetsOf(ctx: Context): string {
  const assets = resolve(__dirname, '../dist')
  if (assets.includes('node_modules')) return assets
  const searched = [resolve(ctx.baseDir, 'node_modules'), ...module.paths]
  const linked = searched.map((modules) => resolve(modules, `koishi-plugin-${name}/dist`))
  return linked.find((path) => existsSync(path) && realpathSync(path) === assets) ?? assets
}
